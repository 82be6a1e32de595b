import { asArray, asObject, asString, dictionary, type JsonObject } from "@/lib/json/value";
import { resolveReference } from "@/lib/schema/reference";
import { isRecord, scalarText } from "../exact-json";
import { termsOf } from "../language/words";

/** A schema with references followed, `allOf` merged and one branch of each union taken. It is always finite. */
export interface Shape {
  /** In lower case; "any" if the schema does not say. */
  type: string;
  keywords: JsonObject;
  /** The only values allowed, from `enum` or `const`. */
  options?: unknown[];
  /** An object's properties, or a tuple's positions. */
  members: Member[];
  item?: Shape;
}

export interface Member {
  name: string;
  required: boolean;
  shape: Shape;
}

// Schemas that refer to one another can expand without end. Optional members give way first.
const MAX_STEPS = 5000;
const MAX_STEPS_FOR_OPTIONAL = 500;
const MAX_DEPTH = 24;

/** `terms` are the stems of the message, which choose among the branches of a union. */
export function shapeOf(schema: unknown, terms: Set<string>): Shape {
  return new ShapeReader(schema, terms).read({ type: "object", allOf: [schema] }, []);
}

class ShapeReader {
  private steps = 0;

  constructor(
    private readonly root: unknown,
    private readonly terms: Set<string>,
  ) {}

  read(schema: unknown, ancestors: unknown[]): Shape {
    const keywords = this.flatten(schema, ancestors);
    const type = typeOf(keywords);
    const options = "const" in keywords ? [keywords.const] : asArray(keywords.enum);
    const shape: Shape = { type, keywords, options: options.length > 0 ? options : undefined, members: [] };
    if (ancestors.length > MAX_DEPTH || ancestors.includes(schema) || this.steps > MAX_STEPS) return shape;
    const lineage = [...ancestors, schema];
    if (type === "object") return { ...shape, members: this.properties(keywords, lineage) };
    if (type !== "array") return shape;
    const positions = asArray(keywords.prefixItems ?? keywords.items);
    if (positions.length === 0) return { ...shape, item: this.read(keywords.items ?? {}, lineage) };
    return {
      ...shape,
      members: positions.map((position) => ({ name: "", required: true, shape: this.read(position, lineage) })),
    };
  }

  private properties(keywords: JsonObject, lineage: unknown[]): Member[] {
    const properties = new Map(Object.entries(asObject(keywords.properties)));
    const required = new Set(asArray(keywords.required).flatMap((name) => asString(name) ?? []));
    for (const name of required) if (!properties.has(name)) properties.set(name, keywords.additionalProperties ?? {});
    return [...properties].flatMap(([name, schema]) => {
      const isSkipped = schema === false || lineage.includes(schema) || this.steps > MAX_STEPS_FOR_OPTIONAL;
      if (isSkipped && !required.has(name)) return [];
      return [{ name, required: required.has(name), shape: this.read(schema, lineage) }];
    });
  }

  private flatten(schema: unknown, ancestors: unknown[]): JsonObject {
    if (!isRecord(schema) || ++this.steps > MAX_STEPS || ancestors.length > 2 * MAX_DEPTH) return {};
    const { $ref, allOf, anyOf, oneOf, ...own } = schema;
    const flat = (part: unknown): JsonObject => this.flatten(part, [...ancestors, schema]);
    const parts = [resolveReference(this.root, $ref), ...asArray(allOf)].map(flat);
    const unions = [anyOf, oneOf].map((branches) => this.chooseBranch(asArray(branches).map(flat)));
    return [...parts, ...unions, own].reduce(merge);
  }

  private chooseBranch(branches: JsonObject[]): JsonObject {
    const real = branches.filter((branch) => typeOf(branch) !== "null");
    const nullable = real.length < branches.length ? { allowsNull: true } : {};
    if (real.length > 1 && real.every((branch) => "const" in branch || "enum" in branch)) {
      return {
        ...nullable,
        enum: real.flatMap((branch) => ("const" in branch ? [branch.const] : asArray(branch.enum))),
      };
    }
    const [best] = real.map((branch) => ({ branch, cues: this.cuesFor(branch) })).sort((a, b) => b.cues - a.cues);
    return best ? { ...best.branch, ...nullable, branchTypes: real.map(typeOf) } : (branches[0] ?? {});
  }

  /** How many of a branch's property names and tags the message uses. */
  private cuesFor(branch: JsonObject): number {
    const labels = Object.entries(asObject(branch.properties)).flatMap(([name, property]) => {
      const { const: tag, enum: tags } = asObject(property);
      return [name, tag ?? "", ...asArray(tags)].map(scalarText);
    });
    return termsOf([asString(branch.title), ...labels].join(" ")).filter((term) => this.terms.has(term)).length;
  }
}

function merge(base: JsonObject, more: JsonObject): JsonObject {
  const merged = { ...base, ...more };
  if (base.required && more.required)
    merged.required = [...new Set([...asArray(base.required), ...asArray(more.required)])];
  if (!isRecord(base.properties) || !isRecord(more.properties)) return merged;
  const properties = Object.assign(dictionary(), base.properties);
  for (const [name, schema] of Object.entries(more.properties)) {
    properties[name] = name in properties ? { allOf: [properties[name], schema] } : schema;
  }
  return { ...merged, properties };
}

const typesIn = ({ type }: JsonObject): string[] =>
  [type].flat().flatMap((name) => asString(name)?.toLowerCase() ?? []);

function typeOf(keywords: JsonObject): string {
  const types = typesIn(keywords);
  const stated = types.find((type) => type !== "null") ?? types[0];
  if (stated) return stated;
  if (keywords.properties || keywords.required) return "object";
  return keywords.items || keywords.prefixItems ? "array" : "any";
}

/** Strict schemas require every property and mark the optional ones by allowing null. */
export function allowsNull({ keywords, options }: Shape): boolean {
  if (keywords.allowsNull === true || keywords.nullable === true) return true;
  return typesIn(keywords).includes("null") && (options?.includes(null) ?? true);
}

/** Whether any branch of the schema takes this type, and not only the one that was chosen. */
export function allowsType(shape: Shape, type: string): boolean {
  const types = [shape.type, ...typesIn(shape.keywords), ...asArray(shape.keywords.branchTypes)];
  return types.includes(type) || types.includes("any");
}

/** A numeric keyword. Gemini writes counts as strings. */
export function boundOf({ keywords }: Shape, keyword: string): number | undefined {
  const bound = Number.parseFloat(scalarText(keywords[keyword]));
  return Number.isFinite(bound) ? bound : undefined;
}
