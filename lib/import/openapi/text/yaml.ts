import { type Alias, isAlias, isMap, isScalar, type ParsedNode, parseDocument, type Scalar, type YAMLMap } from "yaml";
import { MAX_DEPTH } from "@/lib/json/depth";
import { asObject, dictionary, type JsonObject } from "@/lib/json/value";
import { asCode } from "@/lib/schema/wording";
import { unreadableAt, wholeExcerpt } from "../../text/excerpt";
import { numberOrMarked } from "./numbers";
import type { Places } from "./places";

/** How many characters aliases may stand for, all told. */
const MOST_REPEATED = 50_000_000;
/** What a value costs besides its text, so that empty ones count too. */
const VALUE_WEIGHT = 8;
const JSON_NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?(e[+-]?\d+)?$/i;
const TOO_DEEP = `it is nested more than ${MAX_DEPTH} levels deep, which is the limit`;
const CAUSES: Record<string, string> = {
  MULTIPLE_DOCS: "a second YAML document starts here, and only one can be read",
  RESOURCE_EXHAUSTION: TOO_DEEP,
};

export function readYaml(text: string, places: Places): unknown {
  // The library's own check for repeated keys takes quadratic time.
  const options = { schema: "core", uniqueKeys: false, intAsBigInt: true, prettyErrors: false };
  const { contents, errors } = parseDocument(text.replace(/\r(?!\n)/g, "\n"), options);
  const [error] = errors;
  if (!error) return new ValueReader(text, places).read(contents, 0);
  throw unreadableAt(wholeExcerpt(text), error.pos[0], CAUSES[error.code] ?? error.message);
}

interface Anchored {
  value: unknown;
  weight: number;
  height: number;
}

/** The library's `toJS` rounds numbers, searches the document for each alias, and refuses the 100th use of one. */
class ValueReader {
  private readonly anchors = new Map<string, Anchored>();
  private weight = 0;
  private repeated = 0;
  private deepest = 0;

  constructor(
    private readonly text: string,
    private readonly places: Places,
  ) {}

  read(node: ParsedNode | null, depth: number): unknown {
    if (!node) return null;
    if (isAlias(node)) return this.readAlias(node, depth);
    if (!node.anchor) return this.readPlain(node, depth);
    const { weight, deepest } = this;
    this.deepest = depth;
    const value = this.readPlain(node, depth);
    this.anchors.set(node.anchor, { value, weight: this.weight - weight, height: this.deepest - depth });
    this.deepest = Math.max(deepest, this.deepest);
    return value;
  }

  private readAlias(alias: Alias.Parsed, depth: number): unknown {
    const anchored = this.anchors.get(alias.source);
    if (!anchored) throw this.refusal(alias, `${asCode(`*${alias.source}`)} has no complete anchor before it`);
    this.weight += anchored.weight;
    this.repeated += anchored.weight;
    if (this.repeated > MOST_REPEATED) throw this.refusal(alias, "its aliases expand to more than the limit of 50 MB");
    this.reach(alias, depth + anchored.height);
    return anchored.value;
  }

  private readPlain(node: Exclude<ParsedNode, Alias.Parsed>, depth: number): unknown {
    this.reach(node, isScalar(node) ? depth : depth + 1);
    this.weight += VALUE_WEIGHT + (isScalar(node) ? node.source.length : 0);
    if (isScalar(node)) return scalarValue(node);
    return isMap(node) ? this.readMap(node, depth) : node.items.map((item) => this.read(item, depth + 1));
  }

  private readMap({ items }: YAMLMap.Parsed, depth: number): JsonObject {
    const object = dictionary();
    const merged: unknown[] = [];
    for (const { key, value } of items) {
      const keyValue = this.read(key, depth + 1);
      const member = this.read(value, depth + 1);
      // A key such as `200` or `1.10` is a name, whatever it looks like.
      const name = isScalar(key)
        ? key.source
        : String(typeof keyValue === "object" ? JSON.stringify(keyValue) : keyValue);
      if (name === "<<" && isScalar(key) && key.type === "PLAIN") merged.push(member);
      else this.places.set(object, name, member, key.range[0], depth);
    }
    for (const [name, member] of merged.flat().flatMap((source) => Object.entries(asObject(source)))) {
      if (!(name in object)) object[name] = member;
    }
    return object;
  }

  private reach(node: ParsedNode, depth: number): void {
    if (depth > MAX_DEPTH) throw this.refusal(node, TOO_DEEP);
    this.deepest = Math.max(this.deepest, depth);
  }

  private refusal({ range }: ParsedNode, cause: string): Error {
    return unreadableAt(wholeExcerpt(this.text), range[0], cause);
  }
}

/** What JSON has no value for, such as a date or `.inf`, stays text. */
function scalarValue({ value, source }: Scalar.Parsed): unknown {
  if (typeof value === "bigint") return numberOrMarked(String(value));
  if (typeof value === "number" && JSON_NUMBER.test(source)) return numberOrMarked(source);
  const isJson = value === null || typeof value === "boolean" || typeof value === "string" || Number.isFinite(value);
  return isJson ? value : source;
}
