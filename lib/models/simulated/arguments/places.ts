import { asArray, type JsonObject } from "@/lib/json/value";
import { isRecord } from "../exact-json";
import { fits } from "../schema/constraints";
import { placeholderFor } from "../schema/placeholder";
import type { Member, Shape } from "../schema/shape";
import { completionFor } from "./fill";

/** A parameter at any depth, or the first item of a list, which goes by the list's name. */
export interface Place extends Member {
  isFilled: boolean;
  /** What the call has there, or else a value that would fit. */
  value: unknown;
  /** The whole arguments with another value there. */
  with(value: unknown): JsonObject;
}

const SAMPLES = [3, true];

/** Those that the call fills come first. */
export function placesIn(shape: Shape, values: JsonObject): Place[] {
  const whole = (value: unknown): JsonObject => value as JsonObject;
  const places = within({ name: "", required: true, shape, isFilled: true, value: values, with: whole });
  return [...places.filter(({ isFilled }) => isFilled), ...places.filter(({ isFilled }) => !isFilled)];
}

function within(parent: Place): Place[] {
  const children = childrenOf(parent);
  return [...children, ...children.flatMap(within)];
}

function childrenOf(parent: Place): Place[] {
  const { value, shape } = parent;
  const child = (member: Member, held: unknown, rebuilt: (next: unknown) => unknown): Place => ({
    ...member,
    isFilled: parent.isFilled && (held ?? null) !== null,
    value: held ?? sampleFor(member.shape),
    with: (next) => parent.with(rebuilt(next)),
  });
  if (isRecord(value) && shape.type === "object") {
    return shape.members.map((member) => {
      const held = Object.hasOwn(value, member.name) ? value[member.name] : undefined;
      return child(member, held, (next) => ({ ...value, [member.name]: next }));
    });
  }
  const item = shape.item ?? shape.members[0]?.shape;
  if (!item || !Array.isArray(value)) return [];
  return [child({ name: parent.name, required: true, shape: item }, value[0], (next) => [next, ...value.slice(1)])];
}

/** A value that fits, and is neither null nor an empty list. */
function sampleFor(shape: Shape): unknown {
  if (shape.type === "object") {
    const required = shape.members.filter((member) => member.required);
    return Object.fromEntries(required.map((member) => [member.name, completionFor(member.shape)]));
  }
  if (shape.type !== "array") return SAMPLES.find((sample) => fits(shape, sample)) ?? placeholderFor(shape, 0);
  const items = asArray(completionFor(shape));
  return items.length === 0 && shape.item ? [sampleFor(shape.item)] : items;
}
