import { asArray, asNumber, asObject, isObject, type JsonObject } from "@/lib/json/value";
import { resolveReference } from "@/lib/schema/reference";

/** How often a schema may appear inside itself. */
const MOST_REPEATS = 2;
/** Schemas that refer to one another can expand enormously. Past this, whatever is optional is left out. */
const MOST_STEPS = 1000;
const USUAL_MOST_ITEMS = 3;

/**
 * A narrower schema with its references written out, and with lists that have items and no `null` where there can be a
 * value. The generator ends recursion with invalid data, so it is ended here, where the schema allows. Undefined if
 * it allows that nowhere.
 */
export function unroll(root: JsonObject): JsonObject | undefined {
  return new Unroller(root).required(root, [root]);
}

class Unroller {
  private steps = 0;

  constructor(private readonly root: JsonObject) {}

  required(schema: unknown, ancestors: unknown[]): JsonObject | undefined {
    this.steps++;
    if (!isObject(schema)) return schema === false ? undefined : {};
    const { $ref, ...own } = schema;
    const target = resolveReference(this.root, $ref);
    const isResolved = target !== undefined && !/^#[^/]/.test(String($ref));
    const keywords = isResolved ? own : { ...schema };
    const canBeMet =
      this.unrollBranches(keywords, ancestors) &&
      (this.unrollProperties(keywords, ancestors) || leaveOnlyNull(keywords)) &&
      (this.unrollItems(keywords, ancestors) || leaveOnlyNull(keywords));
    if (!canBeMet) return undefined;
    if (Array.isArray(keywords.type)) keywords.type = withoutNull(keywords.type, (type) => type === "null");
    if (!isResolved) return keywords;
    if (ancestors.filter((ancestor) => ancestor === target).length >= MOST_REPEATS) return undefined;
    const referred = this.required(target, [...ancestors, target]);
    return referred && (keywords.properties ? { allOf: [referred, keywords] } : { ...referred, ...keywords });
  }

  private optional(schema: unknown, ancestors: unknown[]): JsonObject | undefined {
    return this.steps > MOST_STEPS ? undefined : this.required(schema, ancestors);
  }

  private unrollBranches(keywords: JsonObject, ancestors: unknown[]): boolean {
    for (const keyword of ["allOf", "anyOf", "oneOf"]) {
      const written = keywords[keyword];
      if (!Array.isArray(written)) continue;
      const branches = written.map((branch) => this.required(branch, ancestors)).filter(isObject);
      if (branches.length < (keyword === "allOf" ? written.length : 1)) return false;
      keywords[keyword] = keyword === "allOf" ? branches : withoutNull(branches, ({ type }) => type === "null");
    }
    return true;
  }

  private unrollProperties(keywords: JsonObject, ancestors: unknown[]): boolean {
    if (isObject(keywords.additionalProperties)) {
      keywords.additionalProperties = this.optional(keywords.additionalProperties, ancestors) ?? false;
    }
    const { additionalProperties: entry, propertyNames, patternProperties, maxProperties } = keywords;
    const isPlainMap =
      isObject(entry) && !keywords.properties && !(propertyNames ?? patternProperties ?? maxProperties);
    if (isPlainMap) keywords.properties = { first: entry, second: entry };
    if (isPlainMap || !keywords.properties) return true;
    const required = new Set(asArray(keywords.required));
    const properties: [string, JsonObject][] = [];
    for (const [name, schema] of Object.entries(asObject(keywords.properties))) {
      const unrolled = required.has(name) ? this.required(schema, ancestors) : this.optional(schema, ancestors);
      if (unrolled) properties.push([name, unrolled]);
      else if (required.has(name)) return false;
    }
    keywords.properties = Object.fromEntries(properties);
    return true;
  }

  private unrollItems(keywords: JsonObject, ancestors: unknown[]): boolean {
    const positions = asArray(keywords.prefixItems ?? keywords.items);
    const fewest = asNumber(keywords.minItems) ?? 0;
    if (positions.length > 0) {
      const prefixItems = positions.flatMap((position) => this.required(position, ancestors) ?? []);
      const length = Math.max(fewest, positions.length);
      const items = Array.isArray(keywords.items) ? true : (keywords.items ?? true);
      Object.assign(keywords, { prefixItems, items, minItems: length, maxItems: length });
      return prefixItems.length === positions.length;
    }
    if (!isObject(keywords.items)) return true;
    const items = fewest > 0 ? this.required(keywords.items, ancestors) : this.optional(keywords.items, ancestors);
    const maxItems = Math.min(asNumber(keywords.maxItems) ?? Infinity, Math.max(fewest, USUAL_MOST_ITEMS));
    const hasRoom = items !== undefined && maxItems > 0;
    Object.assign(keywords, hasRoom ? { items, minItems: Math.max(1, fewest), maxItems } : { items: {}, maxItems: 0 });
    return hasRoom || fewest === 0;
  }
}

function leaveOnlyNull(keywords: JsonObject): boolean {
  if (!asArray(keywords.type).includes("null")) return false;
  for (const keyword of Object.keys(keywords)) delete keywords[keyword];
  keywords.type = "null";
  return true;
}

function withoutNull<Choice>(choices: Choice[], isNull: (choice: Choice) => boolean): Choice[] {
  const real = choices.filter((choice) => !isNull(choice));
  return real.length > 0 ? real : choices;
}
