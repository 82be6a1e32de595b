import { formatCount } from "@/lib/schema/wording";
import { GEMINI_SDK, REPORTS, readIn } from "../../citations";
import { refusal } from "../audience";
import { ANTHROPIC, GEMINI, manyTools, OPENAI } from "../examples";
import type { ListSubject, SchemaRule } from "../subject";

export const tooManyTools: SchemaRule<ListSubject> = {
  id: "schema/too-many-tools",
  severity: "error",
  explanation:
    "OpenAI Chat and Groq take 128 tools in a request, and Gemini 512. A few MCP servers together can pass that. Offer only the tools that the task needs, which also costs fewer tokens.",
  appliesTo: "OpenAI Chat, Groq and Gemini",
  source: readIn(`groq-sdk 1.6.0; ${GEMINI_SDK}; for OpenAI, ${REPORTS}`),
  examples: {
    passing: [manyTools(128, OPENAI), manyTools(129, ANTHROPIC)],
    failing: [manyTools(129, OPENAI), manyTools(513, GEMINI)],
  },
  find({ audience, tools: { length } }) {
    const caps = [
      [128, { openai: audience.wire !== "openai-responses" && "reported", groq: "documented" }],
      [512, { google: "documented" }],
    ] as const;
    const passed = caps.filter(([most]) => length > most);
    const refusals = passed.flatMap(([most, refusers]) =>
      refusal(
        audience,
        refusers,
        `There are ${formatCount(length)} tools, which is more than ${most}.`,
        "Offer fewer.",
      ),
    );
    return refusals.slice(0, 1);
  },
};
