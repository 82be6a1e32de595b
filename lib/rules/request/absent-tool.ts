import { OFFICIAL_TYPES } from "../history/request/sources";
import { nearestName } from "../nearest-name";
import { replacement } from "../schema/fixes";
import { quotedList } from "../schema/wording";
import { quoted } from "../sentences";
import { nameIn } from "./choice";
import { anthropic, chat, gemini, responses } from "./examples";
import { impossibleChoice } from "./impossible-choice";
import type { RequestRule } from "./subject";

const MOST_REPORTED = 20;

export const absentTool: RequestRule = {
  id: "request/absent-tool",
  severity: "error",
  explanation:
    "`tool_choice`, or Gemini's `allowedFunctionNames`, can name only tools of the same request. A name is often left behind when a tool is renamed or filtered out.",
  appliesTo: "OpenAI, Anthropic and Gemini; a warning elsewhere",
  source: OFFICIAL_TYPES,
  examples: {
    passing: [
      chat({ tool_choice: { type: "function", function: { name: "search" } } }),
      responses({ tool_choice: { type: "mcp", server_label: "docs", name: "ask" } }),
      responses({
        tools: [{ type: "namespace", name: "docs", tools: [{ type: "function", name: "ask" }] }],
        tool_choice: { type: "function", name: "ask" },
      }),
      anthropic({
        tools: [{ type: "web_search_20250305", name: "web_search" }],
        tool_choice: { type: "tool", name: "web_search" },
      }),
    ],
    failing: [
      chat({ tool_choice: { type: "function", function: { name: "serach" } } }),
      responses({ tool_choice: { type: "allowed_tools", mode: "auto", tools: [{ type: "function", name: "ask" }] } }),
      anthropic({ tool_choice: { type: "tool", name: "ask" } }),
      gemini({ mode: "ANY", allowedFunctionNames: ["search", "Search"] }),
    ],
  },
  find({ audience, choice, offered }) {
    if (!choice || !offered?.length) return [];
    const names = new Set(offered.flatMap(nameIn).map(({ source }) => source.string ?? ""));
    const absent = choice.names.filter(({ source }) => !names.has(source.string ?? ""));
    return absent.slice(0, MOST_REPORTED).map(({ source: { string: name = "" }, path }) => {
      const fault = `The tool choice names ${quoted(name)}, which is not among the request's tools.`;
      const advice = names.size > 0 ? `Add that tool, or choose from ${quotedList([...names])}.` : "Add that tool.";
      const meant = nearestName(name, [...names]);
      const fix = meant === undefined ? undefined : replacement(path, JSON.stringify(meant));
      return { ...impossibleChoice(audience, fault, advice), path, fix };
    });
  },
};
