import type { JsonObject } from "@/lib/json/value";
import { writeJson } from "@/lib/json/write";
import { asCode } from "@/lib/schema/wording";
import { type Place, placesIn } from "../arguments/places";
import { parseExact, scalarText } from "../exact-json";
import { fits, isNumeric } from "../schema/constraints";
import type { Shape } from "../schema/shape";
import { endsOf, LEAVE_OUT, mentions, namesType } from "./mentions";

interface Amendment {
  values: JsonObject;
  /** Each as "`unit` to `"celsius"`". */
  changes: string[];
}

const MAX_CHANGES = 10;
const MAX_CLAUSE = 300;
/** What follows a parameter's name when the error goes on to give its value. */
const DEMAND =
  /^[`"']?\s*(?:(?:parameter|argument|field) )?(?:is required and )?(?:must|should|has to|needs to|can only|cannot|(?:set )?to\b|=|: (?:expected|must))/i;
/** The rest is about something else, such as the value that was refused. */
const CLAUSE_END = /[.;](?:\s|$)|\n|\(|,? (?:but|got|received|instead of)\b|, not\b/i;
const NOT_A_VALUE = /\b(?:not|cannot|like|e\.g|such as|format|matching|multiple of)\b/i;
const QUOTED = /"([^"]+)"|`([^`"]+)`|“([^”]+)”|(?<!\w)'([^']+)'/g;
const NUMBER = /-?\d+(?:\.\d+)?/g;
const AT_MOST = /at most|up to|max|or (?:less|fewer)|<=|(?:not|no)\b.*(?:exceed|more than|greater than|above|over)/i;
const AT_LEAST = /at least|min|or more|>=|(?:not|no)\b.*(?:less than|below|under)/i;

/** The arguments with the values that an error gives for them, as in "`unit` must be "celsius"". */
export function amend(shape: Shape, original: JsonObject, words: string): Amendment {
  let values = original;
  const changes = new Map<string, string>();
  while (changes.size < MAX_CHANGES) {
    const open = placesIn(shape, values).filter(({ name }) => !changes.has(name));
    const [change] = open.flatMap((place) => demandedFor(place, words).map((value) => ({ place, value })));
    if (!change) break;
    values = change.place.with(change.value);
    changes.set(change.place.name, `${asCode(change.place.name)} to ${asCode(writeJson(change.value))}`);
  }
  return { values, changes: [...changes.values()] };
}

/** The value to change to, if there is one and the place does not hold an accepted value already. */
function demandedFor(place: Place, words: string): unknown[] {
  if (!place.isFilled && !place.required && LEAVE_OUT.test(words)) return [];
  const accepted = endsOf(words, place.name)
    .map((end) => words.slice(end, end + MAX_CLAUSE))
    .filter((rest) => DEMAND.test(rest))
    .flatMap((rest) => valuesIn(rest.replace(/^[`"']/, "").split(CLAUSE_END)[0] ?? "", place));
  const isAccepted = place.isFilled && accepted.some((value) => writeJson(value) === writeJson(place.value));
  return isAccepted ? [] : accepted.slice(0, 1);
}

function valuesIn(clause: string, { shape, value, isFilled }: Place): unknown[] {
  const meant = typeof value === "string" && shape.type !== "string" ? parseExact(value) : value;
  if (isNumeric(shape) && !shape.options && /\d/.test(clause)) return numbersIn(clause, meant, shape);
  if (NOT_A_VALUE.test(clause)) return [];
  if (isFilled && meant !== value && namesType(clause, shape) && fits(shape, meant)) return [meant];
  if (shape.type === "boolean") return [true, false].filter((flag) => mentions(clause, String(flag)));
  const options = shape.options?.filter((option) => mentions(clause, scalarText(option))) ?? [];
  if (options.length > 0 || shape.type !== "string") return options;
  return Array.from(clause.matchAll(QUOTED), (match) => match.slice(1).join(""));
}

/** For a range, the number in it that is nearest to the current one. */
function numbersIn(clause: string, current: unknown, shape: Shape): unknown[] {
  const written = clause.match(NUMBER) ?? [];
  const [first = 0, second] = written.map(Number);
  const now = typeof current === "number" ? current : first;
  if (second !== undefined && /between|from|\d ?(?:to|–|\.\.) ?\d|at least.*at most/i.test(clause)) {
    return [Math.min(Math.max(now, first), second)];
  }
  if (AT_MOST.test(clause)) return [Math.min(now, first)];
  if (AT_LEAST.test(clause)) return [Math.max(now, first)];
  if (NOT_A_VALUE.test(clause)) return [];
  if (/below|under|less than|</i.test(clause)) return [now < first ? now : first - 1];
  if (/above|over|(?:more|greater) than|>/i.test(clause)) return [now > first ? now : first + 1];
  return written.map(parseExact).filter((number) => fits(shape, number));
}
