import { asString } from "@/lib/json/value";
import { RawJson } from "@/lib/json/write";
import { scalarText } from "../exact-json";
import { withoutNoise } from "../language/numbers";
import { matchesPattern, type Pattern, readPattern } from "./pattern";
import { boundOf, type Shape } from "./shape";

/** What a text must at least look like to pass as each format. */
const FORMAT_SIGNS = new Map(
  Object.entries({
    email: /^[^@\s]+@[^@\s]+$/,
    uri: /^[a-z]+:\S+$/i,
    uuid: /^[\da-f-]{36}$/i,
    date: /^\d{4}-\d\d-\d\d$/,
    "date-time": /^\d{4}-\d\d-\d\dT/,
    time: /^\d\d:\d\d:\d\d/,
    duration: /^P\w+$/,
    hostname: /^[a-z\d.-]+$/i,
    ipv4: /^\d+(?:\.\d+){3}$/,
    ipv6: /^[\da-f]*:[\da-f:]+$/i,
  }),
);

const patterns = new WeakMap<Shape, Pattern>();

export function patternOf(shape: Shape): Pattern | undefined {
  const source = asString(shape.keywords.pattern);
  if (source !== undefined && !patterns.has(shape)) patterns.set(shape, readPattern(source));
  return patterns.get(shape);
}

export const formatOf = ({ keywords }: Shape): string => asString(keywords.format) ?? "";

export const isNumeric = ({ type }: Shape): boolean => type === "number" || type === "integer";

/** Whether a string, number or boolean is allowed. */
export function fits(shape: Shape, value: unknown): boolean {
  if (shape.options)
    return shape.options.some((option) => typeof option === typeof value && scalarText(option) === scalarText(value));
  if (typeof value === "string") return (shape.type === "string" || shape.type === "any") && fitsText(shape, value);
  if (typeof value === "boolean") return shape.type === "boolean" || shape.type === "any";
  const isNumber = typeof value === "number" || value instanceof RawJson;
  return isNumber && (isNumeric(shape) || shape.type === "any") && fitsNumber(shape, Number(scalarText(value)));
}

function fitsText(shape: Shape, text: string): boolean {
  if (text.length < (boundOf(shape, "minLength") ?? 0)) return false;
  if (text.length > (boundOf(shape, "maxLength") ?? Infinity)) return false;
  if (FORMAT_SIGNS.get(formatOf(shape))?.test(text) === false) return false;
  const pattern = patternOf(shape);
  return pattern === undefined || matchesPattern(pattern, text);
}

function fitsNumber(shape: Shape, value: number): boolean {
  const step = boundOf(shape, "multipleOf");
  return (
    (shape.type !== "integer" || Number.isInteger(value)) &&
    (!step || Number.isInteger(withoutNoise(value / step))) &&
    value >= (boundOf(shape, "minimum") ?? -Infinity) &&
    value > (boundOf(shape, "exclusiveMinimum") ?? -Infinity) &&
    value <= (boundOf(shape, "maximum") ?? Infinity) &&
    value < (boundOf(shape, "exclusiveMaximum") ?? Infinity)
  );
}
