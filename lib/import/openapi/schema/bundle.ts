import { asArray, isObject, type JsonObject } from "@/lib/json/value";
import { changed, leftOut, type Note, namesInWords } from "../notes";
import { isAnnotation, mapChildren } from "./children";
import { type Converter, DEFINITIONS, type Omissions, usesIn } from "./converter";
import { withAnyOf } from "./dialect";

/** Up to this many characters, writing a schema out again costs little more than referring to it. */
const SMALL = 120;
const DEEPEST_INLINED = 24;

interface Bundle {
  schema: JsonObject;
  notes: Note[];
}

const nameOf = (reference: string): string => reference.slice(DEFINITIONS.length);

/**
 * Makes a converted schema stand alone. What is used once, or is small, is written in place. What is used again, as
 * everything in a cycle is, goes under `$defs`, so no large schema is written twice. `room` is the number of characters
 * for what it refers to, and goes to the nearest first.
 */
export function bundle(root: JsonObject, own: Omissions, converter: Converter, room: number): Bundle {
  const { counts, cut } = countUses(root, converter, room);
  const defined = new Set<string>();

  const written = (schema: JsonObject, depth: number): JsonObject => {
    const { $ref, ...keywords } = mapChildren(schema, (child) => written(child, depth + 1));
    // What was cut allows any value, so several branches may now match.
    const beside = withoutLoneAllOf(cut.size > 0 ? withAnyOf(keywords) : keywords);
    if (typeof $ref !== "string") return beside;
    if (cut.has($ref)) return { title: nameOf($ref), ...beside };
    const { schema: target, size, uses } = converter.shared($ref);
    const isInlined = counts.get($ref) === 1 ? depth < DEEPEST_INLINED : size <= SMALL && uses.length === 0;
    if (isInlined) return joined(written(target, depth + 1), beside);
    defined.add($ref);
    return { $ref, ...beside };
  };

  const schema = written(root, 0);
  const definitions: [string, JsonObject][] = [];
  for (const reference of defined)
    definitions.push([nameOf(reference), written(converter.shared(reference).schema, 0)]);
  const included = [...counts.keys()].map((reference) => converter.shared(reference));
  return {
    schema: definitions.length > 0 ? { ...schema, $defs: Object.fromEntries(definitions) } : schema,
    notes: notesOn([own, ...included], cut, converter),
  };
}

function countUses(
  root: JsonObject,
  converter: Converter,
  room: number,
): { counts: Map<string, number>; cut: Set<string> } {
  const counts = new Map<string, number>();
  const cut = new Set<string>();
  const waiting = [usesIn(root)];
  let left = room;
  for (const uses of waiting) {
    for (const reference of uses) {
      const count = counts.get(reference) ?? 0;
      const shared = converter.shared(reference);
      if (count === 0 && shared.size > left) {
        cut.add(reference);
        continue;
      }
      counts.set(reference, count + 1);
      if (count > 0) continue;
      left -= shared.size;
      waiting.push(shared.uses);
    }
  }
  return { counts, cut };
}

function joined(target: JsonObject, beside: JsonObject): JsonObject {
  if (Object.keys(beside).every(isAnnotation)) return { ...target, ...beside };
  return { ...beside, allOf: [target, ...asArray(beside.allOf)] };
}

/** OpenAPI 3.0 has no other way to put a description beside a reference. */
function withoutLoneAllOf(schema: JsonObject): JsonObject {
  const { allOf, ...beside } = schema;
  const [only, ...others] = asArray(allOf);
  return isObject(only) && others.length === 0 ? joined(only, beside) : schema;
}

function notesOn(omissions: Omissions[], cut: Set<string>, { hiddenBy }: Converter): Note[] {
  const side = hiddenBy === "readOnly" ? "parameters" : "output schema";
  const notes = omissions.flatMap((omitted) => omitted.notes);
  const hidden = new Set(omissions.flatMap((omitted) => omitted.hidden));
  if (hidden.size > 0) notes.push(changed(`Left out of the ${side} as \`${hiddenBy}\`: ${namesInWords(hidden)}.`));
  if (cut.size > 0) {
    const names = namesInWords([...cut].map(nameOf));
    notes.push(leftOut(`The ${side} would be too large, so any value is allowed in place of ${names}.`));
  }
  return notes;
}
