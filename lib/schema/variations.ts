import { asNumber, type JsonObject } from "@/lib/json/value";
import { choicesOf } from "./allows";
import { LONGEST_SAMPLE } from "./sample";
import type { Visit } from "./walk";

/** One way to get a value wrong. `fault` follows the value's name in a label. */
interface Variation {
  fault: string;
  /** Undefined leaves the value out. */
  replacement: unknown;
}

export function variationsOf({ value, shape, within }: Visit): Variation[] {
  const schema: JsonObject = Object.assign({}, ...shape.parts.map((part) => part.schema).reverse());
  const current: unknown = JSON.parse(value.text);
  const hasChoices = choicesOf(schema).length > 0;
  const variations: Variation[] = [];
  const add = (fault: string, replacement: unknown): void => void variations.push({ fault, replacement });

  if (typeof within?.step === "string" && within.parent.shape.requires(within.step)) add("is missing", undefined);
  if (shape.types.length > 0) add("has the wrong type", wrongTypeFor(current));
  if (typeof current === "number") variations.push(...outOfRange(schema));
  if (typeof current === "string" && !hasChoices) variations.push(...wrongLength(schema, current));
  if (Array.isArray(current)) variations.push(...wrongCount(schema, current));
  if (hasChoices) add("is not one of its choices", outsider(current, choicesOf(schema)));
  if (typeof current === "number" || typeof current === "boolean") add("is quoted", value.text);
  return variations;
}

/** One that coercion cannot mend. */
function wrongTypeFor(current: unknown): unknown {
  if (typeof current === "string") return [current];
  if (typeof current === "number") return "a few";
  return typeof current === "boolean" ? "maybe" : "some text";
}

function outsider(current: unknown, choices: unknown[]): unknown {
  if (typeof current === "number") return Math.max(...choices.map((choice) => asNumber(choice) ?? 0)) + 1;
  return unusedName("something else", choices);
}

export function unusedName(wanted: string, taken: unknown[]): string {
  return taken.includes(wanted) ? unusedName(`${wanted}_`, taken) : wanted;
}

function outOfRange({ minimum, maximum, exclusiveMinimum, exclusiveMaximum }: JsonObject): Variation[] {
  const below = typeof minimum === "number" ? minimum - 1 : asNumber(exclusiveMinimum);
  const above = typeof maximum === "number" ? maximum + 1 : asNumber(exclusiveMaximum);
  return [
    { fault: "is too low", replacement: below },
    { fault: "is too high", replacement: above },
  ].filter(({ replacement }) => replacement !== undefined);
}

function wrongLength({ minLength, maxLength }: JsonObject, current: string): Variation[] {
  const variations = [{ fault: "is blank", replacement: " " }];
  const [shortest, longest] = [asNumber(minLength) ?? 0, asNumber(maxLength) ?? LONGEST_SAMPLE];
  if (shortest > 0) {
    variations.push({ fault: shortest > 1 ? "is too short" : "is empty", replacement: current.slice(0, shortest - 1) });
  }
  if (longest < LONGEST_SAMPLE)
    variations.push({ fault: "is too long", replacement: current.padEnd(longest + 1, current) });
  return variations;
}

function wrongCount({ minItems, maxItems }: JsonObject, current: unknown[]): Variation[] {
  const variations: Variation[] = [];
  const [fewest, most] = [asNumber(minItems) ?? 0, asNumber(maxItems) ?? LONGEST_SAMPLE];
  if (fewest > 0) variations.push({ fault: "has too few items", replacement: current.slice(0, fewest - 1) });
  if (most < LONGEST_SAMPLE && current.length > 0) {
    variations.push({ fault: "has too many items", replacement: Array.from({ length: most + 1 }, () => current[0]) });
  }
  return variations;
}
