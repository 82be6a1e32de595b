import type { JsonPath, JsonSource } from "@/lib/json/source";
import { asArray, asObject, isObject, type JsonObject } from "@/lib/json/value";
import { allows, choicesOf, isAmongChoices, typesOf } from "./allows";
import { describeSchema } from "./describe";
import { referencePath, resolveReference } from "./reference";

/** A subschema, and the way to it from the root of the schema. */
interface Place {
  schema: unknown;
  path: JsonPath;
}

interface Part extends Place {
  schema: JsonObject;
}

const KEYWORDS_OF_KIND = ["type", "enum", "const", "$ref", "allOf", "anyOf", "oneOf"];

/** What a schema says about one position in a value, across references and unions. It runs no patterns. */
export class Shape {
  /** Every subschema that applies here, or may. */
  readonly parts: Part[] = [];
  /** A union here has a branch that takes any object, or a reference leads out of sight. */
  hasOpenBranch = false;
  private hasUnion = false;
  private readonly children = new Map<string | number, Shape>();

  static of(schema: unknown): Shape {
    return new Shape(schema, [{ schema, path: [] }]);
  }

  /** `places` describe this position directly. Given a `value`, branches that it was not meant for are left out. */
  private constructor(
    private readonly root: unknown,
    readonly places: Place[],
    value?: JsonSource,
  ) {
    const seen = new Set<unknown>();
    const add = ({ schema, path }: Place): void => {
      if (!isObject(schema) || seen.has(schema)) return;
      seen.add(schema);
      this.parts.push({ schema, path });
      for (const place of this.appliedBy({ schema, path }, value)) add(place);
    };
    for (const place of places) add(place);
  }

  narrowedTo(value: JsonSource): Shape {
    const isContainer = value.type === "object" || value.type === "array";
    return this.hasUnion && isContainer ? new Shape(this.root, this.places, value) : this;
  }

  child(step: string | number): Shape {
    const key = typeof step === "number" && !this.parts.some(isTuple) ? 0 : step;
    let child = this.children.get(key);
    if (!child) {
      child = new Shape(this.root, typeof key === "number" ? this.itemPlaces(key) : this.memberPlaces(key));
      this.children.set(key, child);
    }
    return child;
  }

  get declaredNames(): string[] {
    const names = this.parts.flatMap(({ schema }) => [
      ...Object.keys(asObject(schema.properties)),
      ...asArray(schema.required).map(String),
    ]);
    return [...new Set(names)];
  }

  get declaresProperties(): boolean {
    return this.parts.some(({ schema }) => Object.keys(asObject(schema.properties)).length > 0);
  }

  get types(): unknown[] {
    return this.parts.flatMap(({ schema }) => typesOf(schema));
  }

  /** Completes "It must be …". */
  get description(): string {
    return describeSchema(this.definingPlaces[0]?.schema, this.root);
  }

  requires(key: string): boolean {
    return this.parts.some(({ schema }) => asArray(schema.required).includes(key));
  }

  allows(value: JsonSource): boolean {
    const places = this.definingPlaces;
    return places.length === 0 || places.some(({ schema }) => allows(schema, this.root, value));
  }

  /** Those that say what kind of value belongs here, as opposed to adding a bound. */
  private get definingPlaces(): Place[] {
    const defining = this.places.filter(({ schema }) => KEYWORDS_OF_KIND.some((word) => word in asObject(schema)));
    return defining.length > 0 ? defining : this.places;
  }

  private appliedBy(part: Part, value: JsonSource | undefined): Place[] {
    const { schema, path } = part;
    const target = { schema: resolveReference(this.root, schema.$ref), path: referencePath(schema.$ref) ?? [] };
    const branches = [...listedIn(part, "anyOf"), ...listedIn(part, "oneOf")];
    if (branches.length > 0) this.hasUnion = true;
    const intended = value ? branches.filter((branch) => this.isMeantFor(branch, value)) : [];
    const isOutOfSight = schema.$ref !== undefined && target.schema === undefined;
    if (isOutOfSight || branches.some(takesAnyObject)) this.hasOpenBranch = true;
    return [
      target,
      ...listedIn(part, "allOf"),
      ...(intended.length > 0 ? intended : branches),
      ...["then", "else"].map((keyword) => ({ schema: schema[keyword], path: [...path, keyword] })),
      ...listedIn(part, "dependentSchemas"),
      ...listedIn(part, "dependencies"),
    ];
  }

  /** A branch is known by its type, and by members with a single allowed value, such as `kind`. */
  private isMeantFor(branch: Place, value: JsonSource): boolean {
    if (!allows(branch.schema, this.root, value)) return false;
    const own = asObject(branch.schema);
    const { properties } = { ...asObject(resolveReference(this.root, own.$ref)), ...own };
    return Object.entries(asObject(properties)).every(([key, property]) => {
      const tag = choicesOf(asObject(property)).length === 1 ? value.at(key) : undefined;
      return !tag || isAmongChoices(asObject(property), tag);
    });
  }

  private memberPlaces(key: string): Place[] {
    const declared = this.parts
      .filter(({ schema }) => Object.hasOwn(asObject(schema.properties), key))
      .map(({ schema, path }) => ({ schema: asObject(schema.properties)[key], path: [...path, "properties", key] }));
    if (declared.length > 0) return declared;
    return this.parts
      .filter(({ schema }) => isObject(schema.additionalProperties) && !schema.patternProperties)
      .map(({ schema, path }) => ({ schema: schema.additionalProperties, path: [...path, "additionalProperties"] }));
  }

  private itemPlaces(position: number): Place[] {
    return this.parts.flatMap(({ schema, path }) => {
      const [leading, rest] = Array.isArray(schema.items) ? ["items", "additionalItems"] : ["prefixItems", "items"];
      const own = asArray(schema[leading])[position];
      if (own !== undefined) return [{ schema: own, path: [...path, leading, position] }];
      return isObject(schema[rest]) ? [{ schema: schema[rest], path: [...path, rest] }] : [];
    });
  }
}

function takesAnyObject({ schema }: Place): boolean {
  const { type, properties, required, $ref, allOf } = asObject(schema);
  return type === "object" && !(properties || required || $ref || allOf);
}

const isTuple = ({ schema }: Part): boolean => Array.isArray(schema.prefixItems ?? schema.items);

function listedIn({ schema, path }: Part, keyword: string): Place[] {
  const entries = Object.entries(schema[keyword] ?? {});
  return entries.map(([key, listed]) => ({ schema: listed, path: [...path, keyword, key] }));
}
