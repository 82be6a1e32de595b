import { writeJson } from "@/lib/json/write";
import { asCode } from "@/lib/schema/wording";
import { fragmentsOf } from "@/lib/wire/reply";
import { placesIn } from "../arguments/places";
import { asksFor, mentions } from "../errors/mentions";
import type { Fault } from "./mistake";

// Faults in the text of the arguments.

/** "Invalid JSON" says neither what was wrong with it nor what is wanted. */
const ASKS_FOR_OBJECT = /\b(?:must|should|send|expected|use)\b[^.]{0,60}\b(?:object|(?:valid|complete|whole) JSON)\b/i;
const CUT =
  /\bcut\b|truncat|incomplete|unterminated|unfinished|unclosed|unexpected end|(?:end|stop)\w* (?:too )?(?:early|short|mid)|token limit/i;
const ENCODED = /encoded|stringified|escaped|\b(?:not|as|in|inside|are|is|got) a (?:JSON )?string\b/i;
const JOINED =
  /concatenat|doubled|twice|\b(?:two|2|several|multiple|more than one) (?:JSON )?(?:object|value)|extra data|trailing|after (?:the )?JSON/i;
const EMPTY = /\bempty\b|\bblank\b|\{\}|\b(?:no|missing) arguments\b|arguments (?:are|were) missing/i;
const DUPLICATED = /duplicat|twice|\bonce\b|repeated|\b(?:two|2|multiple) times\b/i;

function saying(cause: RegExp): (words: string) => boolean {
  return (words) => cause.test(words) || ASKS_FOR_OBJECT.test(words);
}

export const truncated: Fault = ({ values }) => {
  const fragments = fragmentsOf(writeJson(values));
  return {
    argumentsText: fragments.slice(0, Math.floor(fragments.length / 2)).join("") || "{",
    cutOff: true,
    account: "stop halfway through the arguments, as if out of tokens",
    isExplainedBy: saying(CUT),
  };
};

export const doubleEncoded: Fault = ({ values }) => ({
  argumentsText: writeJson(writeJson(values)),
  account: "put the arguments inside a JSON string",
  isExplainedBy: saying(ENCODED),
});

export const concatenated: Fault = ({ values }) => ({
  argumentsText: writeJson(values).repeat(2),
  account: "write the arguments twice",
  isExplainedBy: saying(JOINED),
});

export const empty: Fault = ({ values }) => ({
  argumentsText: "",
  account: "send no arguments at all",
  isExplainedBy: (words) => saying(EMPTY)(words) || Object.keys(values).some((name) => asksFor(words, name)),
});

export const duplicateKey: Fault = ({ name, shape, values }) => {
  const topLevel = new Set(shape.members.map((member) => member.shape));
  const places = placesIn(shape, values).filter((place) => topLevel.has(place.shape));
  const place = places.find((candidate) => candidate.isFilled && candidate.shape.options) ?? places[0];
  if (!place) return `${asCode(name)} has no parameters`;
  const mended = place.with(place.value);
  // Most parsers keep the last, so the intended value comes last.
  const first = place.shape.options?.find((option) => option !== place.value) ?? place.value;
  return {
    argumentsText: `{${writeJson(place.name)}:${writeJson(first)},${writeJson(mended).slice(1)}`,
    account: `write ${asCode(place.name)} twice`,
    mended,
    isExplainedBy: (words) => DUPLICATED.test(words) && (mentions(words, place.name) || /\bkeys?\b/i.test(words)),
  };
};
