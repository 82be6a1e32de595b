import { type Subschema, UNION_KEYWORDS } from "@/lib/schema/subschemas";
import { refusal } from "../audience";
import { ANTHROPIC, GEMINI, OPENAI, queryOf, SEARCH, TEXT, toolWith } from "../examples";
import { removal } from "../fixes";
import { OPENAI_GUIDE, REPORTS, readIn } from "../sources";
import type { SchemaRule } from "../subject";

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
  find({ audience, root, isStrict }) {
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
      const fix = root.has("properties") && declaresNothing(root.under(keyword)) ? removal(path) : undefined;
      return refusals.map((refused) => ({ ...refused, path, fix }));
    });
  },
};

const declaresNothing = (branches: Subschema[]): boolean =>
  !branches.some((branch) => branch.has("properties", "$ref"));
