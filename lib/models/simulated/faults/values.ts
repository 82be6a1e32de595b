import { RawJson, writeJson } from "@/lib/json/write";
import { asCode, clipped } from "@/lib/schema/wording";
import { type Place, placesIn } from "../arguments/places";
import { describes, LEAVE_OUT, mentions, namesType, RANGE } from "../errors/mentions";
import { scalarText } from "../exact-json";
import { fits, isNumeric } from "../schema/constraints";
import { placeholderFor } from "../schema/placeholder";
import { allowsNull, allowsType, type Shape } from "../schema/shape";
import type { Fault, Intent, Mistake } from "./mistake";

// Faults in the value of one parameter.

const MAX_SHOWN = 40;
/** Odd, so that no double holds them. */
const UNSAFE_INTEGERS = ["9007199254740993", "9007199254740995"];
const INVENTIONS = [0, 5, 7, 42, 0.5, "standard", "general"];
const WORDS_FOR_TYPE = new Map(
  Object.entries({ integer: "a few", number: "a few", boolean: "maybe", array: "all of them", object: "the usual" }),
);
const TOO_LARGE = /too (?:large|big|long|high)|round|safe|2\^53|2\*\*53|precision|overflow|out of range|exceed/i;
const INVENTED =
  /invent|ma[dk]e (?:\w+ )?up|guess|assum|source|nobody|no one|(?:not|never|n't) (?:\w+ )?(?:giv|gave|ask|provid|specif|sa[iy])/i;

function writing(place: Place, value: unknown): Pick<Mistake, "argumentsText" | "account"> {
  const shown = asCode(clipped(writeJson(value), MAX_SHOWN));
  const aside = place.isFilled ? "" : ", which the message does not give";
  return { argumentsText: writeJson(place.with(value)), account: `write ${shown} for ${asCode(place.name)}${aside}` };
}

const placesOf = ({ shape, values }: Intent): Place[] => placesIn(shape, values);

function quoting(kind: string, isKind: (shape: Shape) => boolean): Fault {
  return (intent) => {
    const place = placesOf(intent).find(({ shape }) => isKind(shape) && !allowsType(shape, "string"));
    if (!place) return `${asCode(intent.name)} has no ${kind} parameter`;
    return {
      ...writing(place, writeJson(place.value)),
      mended: place.with(place.value),
      isExplainedBy(words) {
        const blamesQuotes = /quot(?:e|ed|es|ation)\b|\b(?:not|as) (?:a )?strings?\b/i.test(words);
        if (!mentions(words, place.name)) return blamesQuotes && namesType(words, place.shape);
        return blamesQuotes || describes(words, place.shape);
      },
    };
  };
}

export const quotedBoolean = quoting("boolean", ({ type }) => type === "boolean");
export const quotedNumber = quoting("number", isNumeric);
export const quotedArray = quoting("array", ({ type }) => type === "array");

export const wrongType: Fault = (intent) => {
  const typed = placesOf(intent).filter(
    ({ shape }) => !allowsType(shape, shape.type === "string" ? "object" : "string"),
  );
  const place = typed.find(({ shape }) => isNumeric(shape)) ?? typed[0];
  if (!place) return `${asCode(intent.name)} has no parameter of a fixed type`;
  const wrong = WORDS_FOR_TYPE.get(place.shape.type) ?? { value: place.value };
  return {
    ...writing(place, wrong),
    mended: place.with(place.value),
    isExplainedBy: (words) =>
      (mentions(words, place.name) || mentions(words, scalarText(wrong))) && describes(words, place.shape),
  };
};

export const nullForOptional: Fault = (intent) => {
  const optional = placesOf(intent).filter(
    ({ required, shape }) => !required && !allowsNull(shape) && shape.type !== "any",
  );
  const place = optional.find(({ isFilled }) => !isFilled) ?? optional[0];
  if (!place) return `${asCode(intent.name)} has no optional parameter that forbids null`;
  return {
    ...writing(place, null),
    isExplainedBy(words) {
      const blamesNull = /\bnulls?\b/i.test(words);
      if (!mentions(words, place.name)) return blamesNull && (LEAVE_OUT.test(words) || /not allowed/i.test(words));
      return blamesNull || LEAVE_OUT.test(words) || describes(words, place.shape);
    },
  };
};

export const unsafeInteger: Fault = (intent) => {
  const numeric = placesOf(intent).filter(({ shape }) => isNumeric(shape));
  const unsafeFor = ({ value }: Place): RawJson =>
    new RawJson(UNSAFE_INTEGERS.find((digits) => digits !== scalarText(value)) ?? "");
  // Where the schema accepts it, nothing but the rounding is wrong.
  const place = numeric.find((candidate) => fits(candidate.shape, unsafeFor(candidate))) ?? numeric[0];
  if (!place) return `${asCode(intent.name)} has no number parameter`;
  const unsafe = unsafeFor(place);
  return {
    ...writing(place, unsafe),
    isExplainedBy: (words) =>
      (mentions(words, place.name) || mentions(words, unsafe.text)) && (TOO_LARGE.test(words) || RANGE.test(words)),
  };
};

export const noSource: Fault = (intent) => {
  // The schema itself is a source for its enum values, and for true and false.
  const open = placesOf(intent).filter(({ isFilled, required, shape }) => {
    const isFree = !shape.options && (isNumeric(shape) || shape.type === "string");
    return isFree && !isFilled && (!required || allowsNull(shape));
  });
  const inventions = open.flatMap((place) => inventionFor(place, intent.said).map((value) => ({ place, value })));
  const chosen = inventions.find(({ place }) => isNumeric(place.shape)) ?? inventions[0];
  if (!chosen) return `the message leaves no optional number or free text of ${asCode(intent.name)} open`;
  const { place, value } = chosen;
  return {
    ...writing(place, value),
    isExplainedBy: (words) => mentions(words, place.name) && (LEAVE_OUT.test(words) || INVENTED.test(words)),
  };
};

function inventionFor({ shape }: Place, said: string): unknown[] {
  const { default: fallback, description, examples } = shape.keywords;
  const sources = `${said} ${writeJson([fallback, description, examples])}`;
  const candidates = [...INVENTIONS, placeholderFor(shape, 1)].filter((value) => fits(shape, value));
  const invention = candidates.find((value) => !mentions(sources, scalarText(value)));
  return invention === undefined ? [] : [invention];
}
