import { asArray, asObject, asString, isObject, type JsonObject } from "@/lib/json/value";
import { referencePath } from "@/lib/schema/reference";
import { DEFINITION_KEYWORDS } from "@/lib/schema/subschemas";
import { type Note, unresolved } from "../notes";
import { mapChildren, partsOf } from "./children";
import { respelled, withPropertiesRespelled } from "./dialect";
import type { Targets } from "./targets";

/** What a conversion left out. */
export interface Omissions {
  notes: Note[];
  /** The names of properties that only go the other way. */
  hidden: string[];
}

/** A schema that is referred to, as JSON Schema. */
interface Shared extends Omissions {
  schema: JsonObject;
  /** The references in it, once for each use. */
  uses: string[];
  /** In characters. */
  size: number;
}

interface Context extends Omissions {
  home: JsonObject;
  /** The schema in hand is `home`, or one of the parts of its `allOf`. */
  isPartOfHome: boolean;
}

export const DEFINITIONS = "#/$defs/";
const NOT_FOR_MODELS = /^(x-|xml$|externalDocs$)/;
/** They serve references, which are all written anew. */
const PLUMBING = new Set([
  ...DEFINITION_KEYWORDS,
  ...["$id", "$schema", "$anchor", "$dynamicAnchor", "$recursiveAnchor", "$ref", "$dynamicRef", "$recursiveRef"],
]);
const TAKES_NULL = new Set(["const", "default", "example"]);
const STANDS_ALONE = ["$id", "$recursiveAnchor", ...DEFINITION_KEYWORDS];

/** Turns a description's schemas into JSON Schema, for requests or for responses. Each shared one is converted once. */
export class Converter {
  /** The keywords that were left out of any schema. */
  readonly dropped = new Set<string>();
  private readonly references = new Map<JsonObject, string>();
  private readonly written = new Map<string, JsonObject>();
  private readonly converted = new Map<string, Shared>();

  constructor(
    private readonly targets: Targets,
    readonly hiddenBy: "readOnly" | "writeOnly",
  ) {}

  /** Its references lead to `shared`. */
  convert(schema: unknown, omissions: Omissions): JsonObject {
    const home = schema === false ? { not: {} } : asObject(schema);
    return this.convertPart(home, { ...omissions, home, isPartOfHome: true });
  }

  shared(reference: string): Shared {
    let shared = this.converted.get(reference);
    if (!shared) {
      const omissions = { notes: [], hidden: [] };
      const schema = this.convert(this.written.get(reference), omissions);
      shared = { schema, uses: usesIn(schema), size: JSON.stringify(schema).length, ...omissions };
      this.converted.set(reference, shared);
    }
    return shared;
  }

  private convertPart(written: JsonObject, outer: Context, hiddenBeside: string[] = []): JsonObject {
    const context = STANDS_ALONE.some((keyword) => keyword in written) ? { ...outer, home: written } : outer;
    const hidden = [...hiddenBeside, ...this.hiddenNames(written, context.home)];
    const own = withoutProperties(withPropertiesRespelled(this.keptKeywords(written)), hidden, context);
    const schema = mapChildren(own, (child, keyword) =>
      keyword === "allOf"
        ? this.convertPart(child, context, hidden)
        : this.convertPart(child, { ...context, isPartOfHome: false }),
    );
    if (written.discriminator) this.dropped.add("discriminator");
    const reference = asString(written.$ref ?? written.$dynamicRef ?? written.$recursiveRef);
    return respelled(reference === undefined ? schema : { ...this.referenceTo(reference, context), ...schema });
  }

  private keptKeywords(written: JsonObject): JsonObject {
    const kept = Object.entries(written).filter(([keyword, value]) => {
      const isForeign = NOT_FOR_MODELS.test(keyword);
      if (isForeign) this.dropped.add(keyword);
      // In YAML, a key with nothing after it is null.
      const isEmpty = value === null && !TAKES_NULL.has(keyword);
      return !isForeign && !isEmpty && !PLUMBING.has(keyword);
    });
    return Object.fromEntries(kept);
  }

  private hiddenNames(schema: JsonObject, home: JsonObject): string[] {
    if (!schema.properties && !schema.required && !schema.allOf) return [];
    const targetOf = (reference: string): unknown => this.targets.find(reference, home);
    return partsOf(schema, targetOf)
      .flatMap(({ properties }) => Object.entries(asObject(properties)))
      .filter(([, property]) => partsOf(property, targetOf).some((part) => part[this.hiddenBy] === true))
      .map(([name]) => name);
  }

  private referenceTo(reference: string, { home, isPartOfHome, notes }: Context): JsonObject {
    const found = this.targets.find(reference, home);
    const target = isPartOfHome && isObject(found) ? this.targets.asParentOf(home, found) : found;
    if (typeof target === "boolean") return target ? {} : { not: {} };
    if (isObject(target) && !this.isEndless(target)) return { $ref: this.nameFor(target, reference) };
    notes.push(unresolved(reference, "any value is allowed in its place"));
    return {};
  }

  /** A chain of references that comes back to itself, on which a validator would never stop. */
  private isEndless(target: JsonObject): boolean {
    if (this.references.has(target)) return false;
    const targetOf = (reference: string): unknown => this.targets.find(reference, target);
    return partsOf(target, targetOf).some(({ $ref }) => typeof $ref === "string" && targetOf($ref) === target);
  }

  private nameFor(target: JsonObject, reference: string): string {
    const known = this.references.get(target);
    if (known) return known;
    const wanted =
      DEFINITIONS +
      (referencePath(reference)
        ?.at(-1)
        ?.replace(/[^\w.-]+/g, "_") || "Schema");
    let name = wanted;
    for (let number = this.written.size; this.written.has(name); number++) name = `${wanted}_${number}`;
    this.references.set(target, name);
    this.written.set(name, target);
    return name;
  }
}

function withoutProperties(schema: JsonObject, names: string[], { hidden }: Omissions): JsonObject {
  if (names.length === 0) return schema;
  const unwanted = new Set<unknown>(names);
  const entries = Object.entries(asObject(schema.properties));
  for (const [name] of entries) if (unwanted.has(name)) hidden.push(name);
  return {
    ...schema,
    ...(entries.length > 0 && { properties: Object.fromEntries(entries.filter(([name]) => !unwanted.has(name))) }),
    ...(Array.isArray(schema.required) && { required: asArray(schema.required).filter((name) => !unwanted.has(name)) }),
  };
}

/** The references in a converted schema, once for each use. */
export function usesIn(schema: JsonObject, uses: string[] = []): string[] {
  if (typeof schema.$ref === "string") uses.push(schema.$ref);
  mapChildren(schema, (child) => usesIn(child, uses));
  return uses;
}
