export const TYPE_NAMES = ["string", "number", "integer", "boolean", "object", "array", "null"];

/** No types at all stands for any value. */
interface MeantType {
  types: string[];
  items?: MeantType;
}

const OTHER_NAMES: Record<string, string> = {
  string: "str text char date datetime uuid",
  number: "float double decimal float32 float64",
  integer: "int long short bigint int32 int64",
  boolean: "bool",
  object: "dict dictionary map mapping hashmap record",
  array: "list tuple set sequence arraylist",
  null: "none nonetype nil",
};

const TYPE_BY_NAME = new Map(
  Object.entries(OTHER_NAMES).flatMap(([type, names]) => [type, ...names.split(" ")].map((name) => [name, type])),
);

const LONGEST_NAME = 80;

/** What a programming language's name for a type means: `str`, `list[int]`, `Optional[float]` or `string[]`. */
export function meantType(written: string): MeantType | undefined {
  if (written.length > LONGEST_NAME) return undefined;
  const name = written
    .toLowerCase()
    .replace(/^<class '(.*)'>$/, "$1")
    .replace(/typing\.|\s/g, "");
  const alternatives = splitOutsideBrackets(name, "|");
  if (alternatives.length > 1) return unionOf(alternatives);
  if (name === "any") return { types: [] };
  if (name.endsWith("[]")) return { types: ["array"], items: meantType(name.slice(0, -2)) };

  const [, outer = name, inner = ""] = /^(\w+)[[<](.*)[\]>]$/.exec(name) ?? [];
  if (outer === "optional") return unionOf([inner, "null"]);
  if (outer === "union") return unionOf(splitOutsideBrackets(inner, ","));
  const type = TYPE_BY_NAME.get(outer);
  return type ? { types: [type], items: type === "array" ? meantType(inner) : undefined } : undefined;
}

function unionOf(names: string[]): MeantType | undefined {
  const members = names.flatMap((name) => meantType(name) ?? []);
  const withItems = members.filter(({ items }) => items);
  if (members.length < names.length || withItems.length > 1) return undefined;
  if (members.some(({ types }) => types.length === 0)) return { types: [] };
  return { types: [...new Set(members.flatMap(({ types }) => types))], items: withItems[0]?.items };
}

function splitOutsideBrackets(text: string, separator: string): string[] {
  const pieces = [""];
  let depth = 0;
  for (const character of text) {
    if ("[<".includes(character)) depth++;
    if ("]>".includes(character)) depth--;
    if (character === separator && depth === 0) pieces.push("");
    else pieces[pieces.length - 1] += character;
  }
  return pieces;
}

/** `spell` gives each type's name its case. */
export function asSchema({ types, items }: MeantType, spell: (type: string) => string): Record<string, unknown> {
  const type = types.length > 1 ? types.map(spell) : types.map(spell)[0];
  return { type, items: items && asSchema(items, spell) };
}
