import { asObject, isObject, type JsonObject } from "@/lib/json/value";
import { resolveReference } from "@/lib/schema/reference";
import { type Note, unresolved } from "./notes";

/** What the parts of one operation are read with. */
export interface Scope {
  root: JsonObject;
  notes: Note[];
}

/**
 * A parameter, body, response, example or path item, at the end of its references. What stands beside a `$ref` wins.
 * If they lead nowhere, that is noted with the `outcome`.
 */
export function follow(value: unknown, { root, notes }: Scope, outcome: string): JsonObject | undefined {
  const seen = new Set<string>();
  let found = asObject(value);
  while (typeof found.$ref === "string") {
    const { $ref, ...beside } = found;
    const target = seen.has($ref) ? undefined : resolveReference(root, $ref);
    if (!isObject(target)) {
      notes.push(unresolved($ref, outcome));
      return undefined;
    }
    seen.add($ref);
    found = { ...target, ...beside };
  }
  return found;
}
