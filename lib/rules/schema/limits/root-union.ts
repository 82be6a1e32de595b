import { type Subschema, UNION_KEYWORDS } from "@/lib/schema/subschemas";
import { asCode, listOf } from "@/lib/schema/wording";
import { OPENAI_GUIDE, REPORTS, readIn } from "../../citations";
import { remove, setTo } from "../../edits";
import type { Fix } from "../../finding";
import { refusal } from "../audience";
import { ANTHROPIC, GEMINI, OPENAI, queryOf, SEARCH, TEXT, toolWith } from "../examples";
import type { SchemaRule, ToolSubject } from "../subject";

const ROOT_KEYWORDS = [...UNION_KEYWORDS, "not", "enum", "const"];
const EITHER = { parameters: { ...SEARCH.parameters, anyOf: [{ required: ["query"] }, { required: ["id"] }] } };

export const rootUnion: SchemaRule = {
  id: "schema/root-union",
  severity: "error",
  explanation:
    "A tool's schema has to be one plain object at its root, although unions are fine further in. One such tool fails every request, whether or not it is called. List all the properties at the root and check their combination in your code, or put the union under one property.",
  appliesTo: "OpenAI and Anthropic",
  source: readIn(`${OPENAI_GUIDE}; outside strict mode, ${REPORTS}`),
  examples: {
    passing: [queryOf({ anyOf: [TEXT, { type: "null" }] }, ANTHROPIC), toolWith(EITHER, GEMINI)],
    failing: [
      toolWith(EITHER, ANTHROPIC),
      toolWith({ ...EITHER, strict: true }, OPENAI),
      toolWith({ parameters: { oneOf: [SEARCH.parameters] } }, OPENAI),
    ],
  },
  find(tool) {
    const { audience, root, isStrict } = tool;
    if (!root) return [];
    return ROOT_KEYWORDS.filter((keyword) => root.has(keyword)).flatMap((keyword) => {
      const refusals = refusal(
        audience,
        {
          openai: isStrict ? "basic" : "reported",
          anthropic: UNION_KEYWORDS.includes(keyword) && (root.has("type") ? "reported" : "documented"),
        },
        `The schema has \`${keyword}\` at its root${root.has("type") ? "" : ", and no `type`"}.`,
        "Make the root one plain object, and check the combination of its properties in your code.",
      );
      const path = root.pathTo(keyword);
      const fix =
        root.has("properties") && declaresNothing(root.under(keyword)) ? without(keyword, root, tool) : undefined;
      return refusals.map((refused) => ({ ...refused, path, fix }));
    });
  },
};

const declaresNothing = (branches: Subschema[]): boolean =>
  !branches.some((branch) => branch.has("properties", "$ref"));

function without(keyword: string, root: Subschema, { definition, bodyPath }: ToolSubject): Fix {
  const removed = remove(root.pathTo(keyword));
  const choice = choiceInWords(keyword, root.under(keyword));
  if (!choice) return { title: `Remove ${asCode(keyword)} and lose its constraint`, edits: [removed] };
  const before = definition.description?.trim().replace(/[\p{L}\p{N}]$/u, "$&.");
  return {
    title: `Move ${asCode(keyword)} into the description, where it is not enforced`,
    edits: [removed, setTo([...bodyPath, "description"], before ? `${before} ${choice}` : choice)],
  };
}

const HOW_MANY: Record<string, string> = { anyOf: "at least one", oneOf: "exactly one" };
const PLAIN_KEYWORDS = ["required", "type", "title", "description"];

/** Undefined unless each branch only requires properties. */
function choiceInWords(keyword: string, branches: Subschema[]): string | undefined {
  const options = branches.map(requiredInWords);
  if (!HOW_MANY[keyword] || options.length < 2 || options.includes("")) return undefined;
  return `Give ${HOW_MANY[keyword]} of these: ${options.join("; ")}.`;
}

function requiredInWords({ keywords }: Subschema): string {
  if ([...keywords.keys()].some((keyword) => !PLAIN_KEYWORDS.includes(keyword))) return "";
  const names = keywords.get("required")?.items.map((name) => asCode(name.string ?? name.text));
  return listOf(names ?? [], "and");
}
