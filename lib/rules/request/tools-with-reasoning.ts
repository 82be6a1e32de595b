import { readIn } from "../citations";
import { setTo } from "../edits";
import type { Report } from "../rule";
import { type Audience, refusal } from "../schema/audience";
import { quoted } from "../sentences";
import { chat, responses } from "./examples";
import type { RequestRule } from "./subject";

const ALWAYS_REASONS = /^gpt-6(?:(?:\.[23])?-astra|\.[12]-sol)(?:-\d{4}|$)/;
const NEEDS_REASONING_OFF =
  /^gpt-(?:5\.4(?:-mini|-nano)?|5\.5|5\.6(?:-sol|-terra|-luna)?|6-sol|6-luna|6\.1-terra)(?:-\d{4}|$)/;
const OFF_BY_DEFAULT = /^gpt-5\.4/;
const EFFORT = ["reasoning_effort"];
const ADVICE = 'Set `reasoning_effort` to `"none"`, or use the Responses API.';
const TURN_OFF = { title: "Turn reasoning off", edits: [setTo(EFFORT, "none")] };

export const toolsWithReasoning: RequestRule = {
  id: "request/tools-with-reasoning",
  severity: "error",
  explanation:
    "From `gpt-5.4` on, Chat Completions takes function tools only with reasoning off. The `astra` models, `gpt-6.1-sol` and `gpt-6.2-sol` cannot turn it off, so their tools need the Responses API. After `gpt-5.4`, a request that leaves the effort to the model's default gets a warning.",
  appliesTo: "OpenAI's Chat Completions",
  source: readIn("@ai-sdk/openai 4.0.145"),
  examples: {
    passing: [
      chat({ model: "gpt-5.5", reasoning_effort: "none" }),
      chat({ model: "gpt-5.4-mini" }),
      chat({ model: "gpt-5.2", reasoning_effort: "high" }),
      chat({ model: "gpt-6-astra", tools: undefined }),
      responses({ model: "gpt-6-astra" }),
      { ...chat({ model: "gpt-6-astra" }), provider: "openrouter" },
    ],
    failing: [
      chat({ model: "gpt-5.4", reasoning_effort: "low" }),
      chat({ model: "gpt-5.6-sol" }),
      chat({ model: "gpt-6.1-sol", reasoning_effort: "none" }),
    ],
  },
  find({ transcript: { wire, body, tools = [] }, audience }) {
    const { model = "", provider } = audience;
    // OpenRouter chooses the API that it passes a request on to.
    if (wire !== "openai-chat" || tools.length === 0 || provider === "openrouter") return [];
    const offer = `The request offers ${quoted(model)} function tools on Chat Completions`;
    if (ALWAYS_REASONS.test(model)) {
      const fault = `${offer}, and that model cannot turn reasoning off.`;
      return refused(audience, fault, "Use the Responses API, or another model.", { path: ["model"] });
    }
    const effort = body.at(...EFFORT)?.string;
    if (!NEEDS_REASONING_OFF.test(model) || effort === "none") return [];
    if (effort) return refused(audience, `${offer} with reasoning on.`, ADVICE, { path: EFFORT, fix: TURN_OFF });
    if (OFF_BY_DEFAULT.test(model)) return [];
    const fault = `${offer}, where reasoning may be on by default.`;
    return refused(audience, fault, ADVICE, { path: ["model"], fix: TURN_OFF, severity: "warning" });
  },
};

const refused = (audience: Audience, fault: string, advice: string, details: Partial<Report>): Report[] =>
  refusal(audience, { openai: "documented" }, fault, advice).map((report) => ({ ...report, ...details }));
