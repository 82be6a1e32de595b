import type { JsonSource } from "@/lib/json/source";
import { referencePath } from "./reference";
import { DEFINITION_KEYWORDS, type Subschema } from "./subschemas";

/** Where the references of one schema lead. Each look-up takes as long as the reference is. */
export class Links {
  private readonly byOffset = new Map<number, Subschema>();
  private readonly byName = new Map<string, Subschema>();
  private readonly membersByOffset = new Map<number, Map<string | number, JsonSource>>();

  constructor(private readonly root: Subschema) {
    for (const schema of root.all) {
      this.byOffset.set(schema.source.span.offset, schema);
      const id = schema.keywords.get("$id")?.string;
      const anchor = (schema.keywords.get("$anchor") ?? schema.keywords.get("$dynamicAnchor"))?.string;
      if (id) this.byName.set(id, schema);
      if (anchor) this.byName.set(`#${anchor}`, schema);
    }
  }

  /** What its `$ref` points at, if that is inside the schema. */
  sourceOf(schema: Subschema): JsonSource | undefined {
    const reference = schema.keywords.get("$ref")?.string ?? "";
    const named = this.byName.get(reference);
    if (named) return named.source;
    const hash = reference.indexOf("#");
    const steps = hash < 0 ? undefined : referencePath(reference.slice(hash));
    if (!steps) return undefined;
    if (hash > 0) return this.follow(this.byName.get(reference.slice(0, hash))?.source, steps);
    return this.follow(this.root.source, steps) ?? this.follow(resourceOf(schema).source, steps);
  }

  targetOf(schema: Subschema): Subschema | undefined {
    const source = this.sourceOf(schema);
    return source && this.byOffset.get(source.span.offset);
  }

  /** A schema whose `$ref` leads back to something that it is part of. */
  findRecursion(): Subschema | undefined {
    const open = new Set([this.root]);
    const done = new Set<Subschema>();
    // A chain of references can be longer than the call stack.
    const trail = [{ schema: this.root, waiting: this.nextFrom(this.root) }];
    for (let top = trail.at(-1); top; top = trail.at(-1)) {
      const next = top.waiting.pop();
      if (!next) {
        open.delete(top.schema);
        done.add(top.schema);
        trail.pop();
      } else if (open.has(next)) return trail.findLast(({ schema }) => schema.has("$ref"))?.schema;
      else if (!done.has(next)) {
        open.add(next);
        trail.push({ schema: next, waiting: this.nextFrom(next) });
      }
    }
    return undefined;
  }

  private nextFrom(schema: Subschema): Subschema[] {
    const inUse = schema.children.filter(({ holder }) => !DEFINITION_KEYWORDS.includes(holder?.keyword ?? ""));
    return inUse.concat(this.targetOf(schema) ?? []);
  }

  private follow(start: JsonSource | undefined, steps: string[]): JsonSource | undefined {
    let reached = start;
    for (const step of steps) {
      if (!reached) break;
      const { offset } = reached.span;
      const members =
        this.membersByOffset.get(offset) ??
        new Map<string | number, JsonSource>(reached.type === "array" ? reached.items.entries() : reached.members);
      this.membersByOffset.set(offset, members);
      reached = members.get(reached.type === "array" ? Number(step) : step);
    }
    return reached;
  }
}

/** A schema with an `$id` is a document of its own to the references in it. */
function resourceOf(schema: Subschema): Subschema {
  return schema.has("$id") || !schema.holder ? schema : resourceOf(schema.holder.parent);
}
