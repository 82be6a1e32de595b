import { type Subschema, UNION_KEYWORDS } from "@/lib/schema/subschemas";
import { ANTHROPIC_SDK, GEMINI_SDK, OPENAI_GUIDE, REPORTS, readIn } from "../../citations";
import { setTo } from "../../edits";
import { quoted } from "../../sentences";
import { refusal, refusalOrWarning } from "../audience";
import { ANTHROPIC, OPENAI, SEARCH, TEXT, toolWith } from "../examples";
import { replacement } from "../fixes";
import type { SchemaRule, ToolReport, ToolSubject } from "../subject";
import { KIND_OF_KEYWORD } from "../validity/keyword-kinds";
import { TYPE_NAMES } from "../validity/type-names";

export const rootType: SchemaRule = {
  id: "schema/root-type",
  severity: "error",
  explanation:
    'Arguments are always a JSON object, so the root of the schema has to say `"type": "object"`. To take a list or a single value, make it a property of that object.',
  appliesTo: "OpenAI, Anthropic and Gemini",
  source: readIn(`${ANTHROPIC_SDK}; ${GEMINI_SDK}; ${OPENAI_GUIDE}; outside OpenAI's strict mode, ${REPORTS}`),
  examples: {
    passing: [toolWith({ parameters: {} }, OPENAI)],
    failing: [
      toolWith({ parameters: {} }, ANTHROPIC),
      toolWith({ parameters: { ...SEARCH.parameters, type: undefined } }, OPENAI),
      toolWith({ parameters: { type: "array", items: TEXT } }, ANTHROPIC),
      toolWith({ parameters: { query: TEXT } }, OPENAI),
    ],
  },
  find(tool) {
    const { root } = tool;
    if (!root || root.has(...UNION_KEYWORDS)) return [];
    return root.has("type") ? ofOtherType(tool, root) : ofNoType(tool, root);
  },
};

function ofOtherType({ audience, isStrict }: ToolSubject, root: Subschema): ToolReport[] {
  const type = root.keywords.get("type");
  const isKnown = root.types.length > 0 && root.types.every((name) => TYPE_NAMES.includes(name));
  if (!type || !isKnown || type.string?.toLowerCase() === "object") return [];
  const refused = refusalOrWarning(
    audience,
    { openai: isStrict ? "basic" : "reported", anthropic: "documented", google: "documented" },
    `The schema's root has the type ${quoted(type.string ?? type.compact)}, but arguments are always an object.`,
    "Make it an object, with the value as a property.",
  );
  const path = root.pathTo("type");
  return [{ ...refused, path, fix: root.has("properties") ? replacement(path, '"object"') : undefined }];
}

function ofNoType({ audience, isStrict }: ToolSubject, root: Subschema): ToolReport[] {
  const { keywords, path, source } = root;
  const isEmpty = keywords.size === 0;
  const refusers = { openai: isStrict ? "basic" : !isEmpty && "reported", anthropic: "documented" } as const;
  const addType = setTo(root.pathTo("type"), "object");
  const isBareProperties =
    !isEmpty && [...keywords].every(([key, value]) => value.at("type") && !KIND_OF_KEYWORD.has(key));
  if (!isBareProperties) {
    const refusals = refusal(audience, refusers, "The schema's root has no `type`.", 'Add `"type": "object"`.');
    return refusals.map((refused) => ({
      ...refused,
      path,
      fix: { title: 'Add `"type": "object"`', edits: [addType] },
    }));
  }
  const fault = "The parameters stand directly in the schema's root, where they are read as unknown keywords.";
  const refused = refusalOrWarning(
    audience,
    refusers,
    fault,
    'Put them under `properties`, beside `"type": "object"`.',
  );
  const { edits } = replacement(path, `{"type":"object","properties":${source.compact}}`);
  return [{ ...refused, path, fix: { title: "Put them under `properties`", edits } }];
}
