import { asArray, isObject, type JsonObject } from "@/lib/json/value";
import { resolveReference } from "@/lib/schema/reference";
import { partsOf } from "./children";

/** Finds what the references in a description's schemas lead to. It never leaves the description. */
export class Targets {
  private named: Map<string, JsonObject> | undefined;
  private readonly parents = new Map<JsonObject, { heirs: Set<JsonObject>; common: JsonObject }>();

  constructor(private readonly root: JsonObject) {}

  /** `home` is the schema that `#` means to one that was written to stand alone, as Pydantic's are. */
  find(reference: string, home: JsonObject): unknown {
    if (reference === "#") return home;
    if (reference.startsWith("#/")) return resolveReference(this.root, reference) ?? resolveReference(home, reference);
    this.named ??= namedSchemas(this.root);
    const [id = "", fragment = ""] = reference.split("#");
    if (/^[^/]/.test(fragment)) return id === "" || this.named.has(id) ? this.named.get(`#${fragment}`) : undefined;
    return resolveReference(this.named.get(id), `#${fragment}`);
  }

  /**
   * What `child` inherits from `parent`. A parent often lists its children in a `oneOf`, and a validator would go from
   * one to the other for ever, so a child gets it without that list.
   */
  asParentOf(child: JsonObject, parent: JsonObject): JsonObject {
    let known = this.parents.get(parent);
    if (!known) {
      const { oneOf, anyOf, discriminator: _, ...common } = parent;
      const branches = [...asArray(oneOf), ...asArray(anyOf)];
      const heirs = branches.flatMap((branch) => partsOf(branch, (reference) => this.find(reference, parent)));
      known = { heirs: new Set(heirs), common };
      this.parents.set(parent, known);
    }
    return known.heirs.has(child) ? known.common : parent;
  }
}

/** By `$id`, and by anchor with a `#` before it. */
function namedSchemas(root: JsonObject): Map<string, JsonObject> {
  const named = new Map<string, JsonObject>();
  const values = new Set<object>([root]);
  for (const value of values) {
    for (const member of Object.values(value)) if (typeof member === "object" && member) values.add(member);
    if (!isObject(value)) continue;
    const anchor = value.$anchor ?? value.$dynamicAnchor;
    if (typeof anchor === "string") named.set(`#${anchor}`, value);
    if (typeof value.$id === "string") named.set(value.$id, value);
  }
  return named;
}
