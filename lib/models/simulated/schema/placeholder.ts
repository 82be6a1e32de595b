import { asArray } from "@/lib/json/value";
import { withoutNoise } from "../language/numbers";
import { fits, formatOf, isNumeric, patternOf } from "./constraints";
import { samplePattern } from "./pattern";
import { boundOf, type Shape } from "./shape";

const MAX_LENGTH = 1000;

const FORMAT_SAMPLES = new Map(
  Object.entries({
    email: "user@example.com",
    uri: "https://example.com",
    uuid: "00000000-0000-4000-8000-000000000000",
    date: "2000-01-01",
    "date-time": "2000-01-01T00:00:00Z",
    time: "00:00:00Z",
    duration: "PT1H",
    hostname: "example.com",
    ipv4: "192.0.2.1",
    ipv6: "2001:db8::1",
  }),
);

/** A scalar that fits, for a required value that the message does not give. `variant` tells array items apart. */
export function placeholderFor(shape: Shape, variant: number): unknown {
  if (shape.options) return shape.options[variant % shape.options.length];
  const example = asArray(shape.keywords.examples)[variant];
  if (fits(shape, example)) return example;
  if (shape.type === "null") return null;
  if (shape.type === "boolean") return variant % 2 === 1;
  return isNumeric(shape) ? numberFor(shape, variant) : textFor(shape, variant);
}

function numberFor(shape: Shape, variant: number): number {
  const low = boundOf(shape, "minimum") ?? boundOf(shape, "exclusiveMinimum");
  const high = boundOf(shape, "maximum") ?? boundOf(shape, "exclusiveMaximum");
  const step = boundOf(shape, "multipleOf") || 1;
  const above = Math.ceil((low ?? 0) / step) + variant;
  const below = Math.floor((high ?? 0) / step) - variant;
  const multiples = [above, above + 1, below, below - 1].map((count) => withoutNoise(count * step));
  const middle = ((low ?? 0) + (high ?? 0)) / 2;
  return [1 + variant, ...multiples].find((candidate) => fits(shape, candidate)) ?? middle;
}

function textFor(shape: Shape, variant: number): string {
  const minLength = Math.min(boundOf(shape, "minLength") ?? 0, MAX_LENGTH);
  const word = variant === 0 ? "unknown" : `${variant + 1}-unknown`;
  const plain =
    FORMAT_SAMPLES.get(formatOf(shape)) ?? word.padEnd(minLength, "_").slice(0, boundOf(shape, "maxLength"));
  const pattern = patternOf(shape);
  return pattern === undefined || fits(shape, plain) ? plain : samplePattern(pattern, minLength);
}
