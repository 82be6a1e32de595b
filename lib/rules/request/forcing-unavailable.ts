import { readIn } from "../citations";
import { setTo } from "../edits";
import { refusal } from "../schema/audience";
import { quoted } from "../sentences";
import { anthropic } from "./examples";
import type { RequestRule } from "./subject";

const REFUSES_FORCING = /claude-(?:(?:opus|sonnet)-5[-.][56]|fable-5[-.][12])(?!\d)/;
const BUDGET = { type: "enabled", budget_tokens: 1024 };

export const forcingUnavailable: RequestRule = {
  id: "request/forcing-unavailable",
  severity: "error",
  explanation:
    "Anthropic refuses a `tool_choice` of `any` or `tool` while thinking has a budget. Opus and Sonnet 5.5 and 5.6, and Fable 5.1 and 5.2, always refuse it. Use `auto`, and ask for the call in the prompt.",
  appliesTo: "Anthropic",
  source: readIn("@ai-sdk/anthropic 4.0.129"),
  examples: {
    passing: [
      anthropic({ tool_choice: { type: "any" }, thinking: { type: "adaptive" } }),
      anthropic({ tool_choice: { type: "auto" }, thinking: BUDGET }),
      anthropic({ tool_choice: { type: "any" }, model: "claude-sonnet-5" }),
    ],
    failing: [
      anthropic({ tool_choice: { type: "any" }, thinking: BUDGET }),
      anthropic({ tool_choice: { type: "tool", name: "search" }, model: "claude-opus-5-6" }),
    ],
  },
  find({ transcript: { wire, body }, audience, choice, offered }) {
    if (wire !== "anthropic" || !choice?.isForced || offered?.length === 0) return [];
    const { model = "" } = audience;
    const isModelsLimit = REFUSES_FORCING.test(model);
    if (!isModelsLimit && body.at("thinking", "type")?.string !== "enabled") return [];
    const fault = `\`tool_choice\` forces a call ${isModelsLimit ? `on ${quoted(model)}` : "while thinking has a budget"}.`;
    const advice = `Use \`auto\` and ask for the call in the prompt, or ${isModelsLimit ? "take another model" : "turn thinking off"}.`;
    const { path, source } = choice;
    const isSerial = source.at("disable_parallel_tool_use")?.text === "true";
    const unforced = { type: "auto", ...(isSerial && { disable_parallel_tool_use: true }) };
    const fix = { title: "Use `auto`, which forces no call", edits: [setTo(path, unforced)] };
    return refusal(audience, { anthropic: "documented" }, fault, advice).map((refused) => ({ ...refused, path, fix }));
  },
};
