import { SIMULATED_MODEL } from "@/lib/session/connection";
import type { WireId } from "@/lib/session/types";
import type { Rendering } from "./render-tool";

/** How the models of one maker turn a request into a prompt. docs/context.md says where each figure comes from. */
export interface Family {
  name: string;
  rendering: Rendering;
  /** Its tokens for each one of o200k. */
  scale: number;
  /** What frames every conversation, and each message in it. */
  perRequest: number;
  perMessage: number;
  /** The instructions that are added, once, when there are tools, and what they grow by when a call is forced. */
  toolPrompt: number;
  forcing: number;
  /** The markup around one call and its result. */
  perCall: number;
}

const FRAMING = { perRequest: 3, perMessage: 4, forcing: 0 };
const GPT: Family = { ...FRAMING, name: "GPT", rendering: "signature", scale: 1, toolPrompt: 12, perCall: 8 };
const OTHER: Family = { ...FRAMING, name: "Other", rendering: "json", scale: 1.1, toolPrompt: 150, perCall: 20 };
const CLAUDE: Family = { ...OTHER, name: "Claude", scale: 1.15, toolPrompt: 496, forcing: 92, perCall: 50 };
const GEMINI: Family = {
  ...GPT,
  name: "Gemini",
  scale: 1.15,
  perRequest: 0,
  perMessage: 1,
  toolPrompt: 7,
  perCall: 24,
};
/** From Opus 4.7 on, the same text is about 30% more tokens. */
const NEWER_CLAUDE: Family = { ...CLAUDE, scale: 1.5, toolPrompt: 354, forcing: 120 };

/** The first that matches the model's id applies. */
const BY_MODEL: [RegExp, Family][] = [
  [/claude-[a-z]+-4[-.][56]\b/, CLAUDE],
  [/claude-opus-4[-.]7\b/, { ...NEWER_CLAUDE, toolPrompt: 675 }],
  [/claude-opus-4[-.]8\b/, { ...NEWER_CLAUDE, toolPrompt: 290 }],
  [/claude-([a-z]+-)?[34]\b/, { ...CLAUDE, toolPrompt: 313, forcing: 0 }],
  [/claude/, NEWER_CLAUDE],
  [/gemini/, GEMINI],
  [/gpt-oss/, { ...GPT, name: "gpt-oss", perRequest: 70, toolPrompt: 25 }],
  [/\b(gpt-|chatgpt|o\d\b|codex)/, GPT],
  [/(mis|minis|magis|devs|codes|pix)tral/, { ...OTHER, name: "Mistral", scale: 1.05, toolPrompt: 8 }],
  [/deepseek-(v[4-9]|flash)/, { ...OTHER, name: "DeepSeek", scale: 1.05, perRequest: 80, toolPrompt: 220 }],
];

/** Over Chat Completions, GPT-5 and later get longer instructions than over Responses. */
const NEWER_GPT_IN_CHAT: Family = { ...GPT, toolPrompt: 97 };

/** The simulated model stands for the maker of the format that it speaks. */
const BY_WIRE: Record<WireId, Family> = {
  "openai-chat": GPT,
  "openai-responses": GPT,
  anthropic: CLAUDE,
  gemini: GEMINI,
};

export function familyOf(wire: WireId, model: string): Family {
  if (model === SIMULATED_MODEL || model === "") return BY_WIRE[wire];
  const id = model.toLowerCase();
  if (wire === "openai-chat" && /\bgpt-[5-9]/.test(id)) return NEWER_GPT_IN_CHAT;
  return BY_MODEL.find(([pattern]) => pattern.test(id))?.[1] ?? OTHER;
}
