import type { Subschema } from "@/lib/schema/subschemas";
import { readIn } from "../../citations";
import { remove } from "../../edits";
import type { Fix } from "../../finding";
import { queryOf, TEXT } from "../examples";
import { asAnyOf } from "../fixes";
import type { SchemaRule, ToolReport } from "../subject";
import { labelOf, quotedList } from "../wording";

const OLLAMA = { wire: "openai-chat", provider: "ollama" } as const;
const KEPT_AT_ROOT = ["type", "$defs", "items", "required", "properties"];
const KEPT_IN_PROPERTY = ["type", "description", "enum", "items", "anyOf", "properties", "required"];

/** Without these the model still knows what to write. */
const INESSENTIAL = ["$schema", "$id", "$comment", "title", "description", "strict"];

export const ollamaDrops: SchemaRule = {
  id: "schema/ollama-drops",
  severity: "warning",
  explanation:
    "Ollama reads a schema into a fixed structure, in which a property keeps only `type`, `description`, `enum`, `items`, `anyOf`, `properties` and `required`. The rest is dropped without an error, so the model never sees it. Write references out, and put limits in the description.",
  appliesTo: "Ollama",
  source: readIn("ollama/ollama at fb30760, api/types.go"),
  examples: {
    passing: [queryOf({ type: "array", items: { ...TEXT, maxLength: 80 } }, OLLAMA), queryOf({ const: "all" })],
    failing: [queryOf({ ...TEXT, maxLength: 80 }, OLLAMA), queryOf({ oneOf: [TEXT, { type: "null" }] }, OLLAMA)],
  },
  find: ({ audience, root }) => (root && audience.receivers.ollama ? dropsIn(root, KEPT_AT_ROOT) : []),
};

function dropsIn(schema: Subschema, kept: string[]): ToolReport[] {
  const isFelt = (keyword: string): boolean =>
    keyword === "additionalProperties"
      ? schema.keywords.get(keyword)?.type === "object"
      : !INESSENTIAL.includes(keyword);
  const dropped = [...schema.keywords.keys()].filter((keyword) => !kept.includes(keyword) && isFelt(keyword));
  // What is under `items` and `$defs` passes through whole.
  const read = ["properties", "anyOf"].filter((keyword) => kept.includes(keyword));
  const inner = read.flatMap((keyword) => schema.under(keyword)).flatMap((child) => dropsIn(child, KEPT_IN_PROPERTY));
  const [first] = dropped;
  if (first === undefined) return inner;
  const advice = schema.has("$ref") ? "Write out what it refers to." : "Say it in a description instead.";
  const fix = schema.holder && fixFor(schema);
  const message = `Ollama drops ${quotedList(dropped)} from ${labelOf(schema)} before the model sees it. ${fix ? `${fix.title}.` : advice}`;
  return [{ message, path: schema.pathTo(first), effect: "changed", fix }, ...inner];
}

function fixFor(schema: Subschema): Fix | undefined {
  if (schema.has("oneOf")) return asAnyOf(schema);
  const only = schema.keywords.get("const");
  if (!only || schema.has("enum")) return undefined;
  return {
    title: "Write `const` as an `enum` of one",
    edits: [remove(schema.pathTo("const")), { op: "set", path: schema.pathTo("enum"), json: `[${only.compact}]` }],
  };
}
