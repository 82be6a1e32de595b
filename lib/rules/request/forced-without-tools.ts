import { OFFICIAL_TYPES } from "../history/request/sources";
import { removal } from "../schema/fixes";
import { anthropic, chat, gemini, responses } from "./examples";
import { impossibleChoice } from "./impossible-choice";
import type { RequestRule } from "./subject";

export const forcedWithoutTools: RequestRule = {
  id: "request/forced-without-tools",
  severity: "error",
  explanation:
    "A request that forces a call has to offer a tool. This happens when the list is filtered down to nothing and the choice stays. Send the choice only together with tools.",
  appliesTo: "OpenAI, Anthropic and Gemini; a warning elsewhere",
  source: OFFICIAL_TYPES,
  examples: {
    passing: [
      responses({ tools: [{ type: "web_search" }], tool_choice: "required" }),
      responses({ tools: undefined, prompt: { id: "pmpt_1" }, tool_choice: "required" }),
      anthropic({ tools: [], tool_choice: { type: "auto" } }),
    ],
    failing: [
      chat({ tools: [], tool_choice: "required" }),
      responses({ tools: undefined, tool_choice: { type: "function", name: "search" } }),
      anthropic({ tools: [], tool_choice: { type: "any" } }),
      gemini({ mode: "ANY" }, { tools: [{ functionDeclarations: [] }] }),
    ],
  },
  find({ audience, choice, offered }) {
    if (!choice?.isForced || offered?.length !== 0) return [];
    const fault = "The tool choice forces a call, but the request has no tools.";
    const report = impossibleChoice(audience, fault, "Add the tools, or leave the choice out.");
    return [{ ...report, path: choice.path, fix: removal(choice.path) }];
  },
};
