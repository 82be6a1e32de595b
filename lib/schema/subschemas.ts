import type { JsonPath, JsonSource } from "@/lib/json/source";

export const ONE_SCHEMA_KEYWORDS = [
  "additionalItems",
  "additionalProperties",
  "contains",
  "contentSchema",
  "else",
  "if",
  "items",
  "not",
  "propertyNames",
  "then",
  "unevaluatedItems",
  "unevaluatedProperties",
];
export const UNION_KEYWORDS = ["anyOf", "oneOf", "allOf"];
export const SCHEMA_LIST_KEYWORDS = [...UNION_KEYWORDS, "prefixItems"];
export const DEFINITION_KEYWORDS = ["$defs", "definitions"];
export const SCHEMA_MAP_KEYWORDS = ["properties", "patternProperties", "dependentSchemas", ...DEFINITION_KEYWORDS];
/** Each can refuse null, whatever `type` says. */
export const OVERRULE_TYPE = ["$ref", ...UNION_KEYWORDS, "not", "const"];

/** Their schemas describe the same value as the schema that holds them. */
const BRANCH_KEYWORDS = [...UNION_KEYWORDS, "not", "if", "then", "else", "dependentSchemas", "dependencies"];

interface Holder {
  parent: Subschema;
  keyword: string;
  /** The property's name, or the position in a list. */
  step?: string | number;
}

/** A schema as it is written, or whatever stands where one belongs. */
export class Subschema {
  /** By their names in JSON Schema. */
  readonly keywords = new Map<string, JsonSource>();
  readonly children: Subschema[] = [];
  /** In lower case. */
  readonly types: string[];
  /** How many objects it is in, itself included. References are not followed. */
  readonly level: number;
  private readonly spellings = new Map<string, string>();

  /** In Gemini's dialect, a keyword may be in snake case, and one that is null is absent. */
  constructor(
    readonly source: JsonSource,
    readonly path: JsonPath,
    readonly isDialect: boolean,
    readonly holder?: Holder,
  ) {
    for (const [written, value] of source.members) {
      if (isDialect && value.type === "null") continue;
      const keyword = isDialect ? inCamelCase(written) : written;
      this.keywords.set(keyword, value);
      if (keyword !== written) this.spellings.set(keyword, written);
    }
    const type = this.keywords.get("type");
    const names = type?.type === "array" ? type.items : [type];
    this.types = names.flatMap((name) => name?.string?.toLowerCase() ?? []);
    const addsLevel = this.isObject && !(this.isBranch && holder?.parent.isObject);
    const outerLevel = DEFINITION_KEYWORDS.includes(holder?.keyword ?? "") ? 1 : (holder?.parent.level ?? 0);
    this.level = outerLevel + Number(addsLevel);
    for (const [keyword, value] of this.keywords) this.addChildren(keyword, value);
  }

  get isObject(): boolean {
    return this.types.includes("object") || (this.types.length === 0 && this.has("properties"));
  }

  get isBranch(): boolean {
    return BRANCH_KEYWORDS.includes(this.holder?.keyword ?? "");
  }

  /** Its key in `properties`. */
  get propertyName(): string | undefined {
    return this.holder?.keyword === "properties" ? String(this.holder.step) : undefined;
  }

  /** Those that are schemas. */
  get properties(): Map<string, Subschema> {
    const named = this.under("properties").filter(({ isSchema }) => isSchema);
    return new Map(named.map((child) => [child.propertyName ?? "", child]));
  }

  get isSchema(): boolean {
    return this.source.type === "object" || this.source.type === "boolean";
  }

  get requiredNames(): string[] {
    return this.keywords.get("required")?.items.flatMap(({ string }) => string ?? []) ?? [];
  }

  get optionalProperties(): Subschema[] {
    const required = new Set(this.requiredNames);
    return [...this.properties].filter(([name]) => !required.has(name)).map(([, property]) => property);
  }

  /** Itself and every schema in it, in written order. A value of `enum` or `default` is never among them. */
  get all(): Subschema[] {
    const found: Subschema[] = [];
    const enter = (schema: Subschema): void => {
      found.push(schema);
      schema.children.forEach(enter);
    };
    enter(this);
    return found;
  }

  has(...keywords: string[]): boolean {
    return keywords.some((keyword) => this.keywords.has(keyword));
  }

  under(keyword: string): Subschema[] {
    return this.children.filter(({ holder }) => holder?.keyword === keyword);
  }

  pathTo(keyword: string, ...steps: JsonPath): JsonPath {
    return [...this.path, this.spellings.get(keyword) ?? keyword, ...steps];
  }

  private addChildren(keyword: string, value: JsonSource): void {
    const add = (source: JsonSource, step?: string | number): void => {
      const path = step === undefined ? this.pathTo(keyword) : this.pathTo(keyword, step);
      this.children.push(new Subschema(source, path, this.isDialect, { parent: this, keyword, step }));
    };
    if (SCHEMA_LIST_KEYWORDS.includes(keyword) || (keyword === "items" && value.type === "array")) {
      value.items.forEach(add);
    } else if (ONE_SCHEMA_KEYWORDS.includes(keyword)) add(value);
    else if (SCHEMA_MAP_KEYWORDS.includes(keyword)) {
      for (const [name, member] of new Map(value.members)) add(member, name);
    } else if (keyword === "dependencies") {
      for (const [name, member] of value.members) if (member.type !== "array") add(member, name);
    }
  }
}

export const inCamelCase = (keyword: string): string =>
  keyword.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase());
