import { listOf } from "@/lib/schema/wording";
import type { WireId } from "@/lib/session/types";
import type { Target } from "../target";

/** The presets whose demands on tools are known, and their names. */
export const KNOWN_PROVIDERS = {
  openai: "OpenAI",
  anthropic: "Anthropic",
  google: "Gemini",
  openrouter: "OpenRouter",
  groq: "Groq",
  deepseek: "DeepSeek",
  ollama: "Ollama",
};

export type KnownProvider = keyof typeof KNOWN_PROVIDERS;

/** `likely` goes by the model's name alone. */
type Certainty = "certain" | "likely" | "possible";

/** Who gets the tools, or may. */
export interface Audience extends Target {
  /** The definitions went to `wire` exactly as they are. Otherwise they are respelled for it. */
  isSent: boolean;
  receivers: Partial<Record<KnownProvider, Certainty>>;
}

const VENDORS: Record<WireId, KnownProvider> = {
  "openai-chat": "openai",
  "openai-responses": "openai",
  anthropic: "anthropic",
  gemini: "google",
};

const OPENAI_MODEL = /^(openai\/)?(gpt-(?!oss)|chatgpt-|o\d|ft:)/i;
const THIRD_PARTY_MODEL = /deepseek|grok|qwen|llama|mistral|glm|kimi|minimax|gpt-oss/i;

export function audienceOf(target: Target, isSent: boolean): Audience {
  return { ...target, isSent: isSent && target.wire !== undefined, receivers: receiversOf(target) };
}

function receiversOf({ wire, provider, model = "" }: Target): Audience["receivers"] {
  const isClaude = /claude/i.test(model);
  if (provider === "openrouter") {
    // It passes the tools on to whoever serves the model.
    if (OPENAI_MODEL.test(model)) return { openrouter: "certain", openai: "possible" };
    return isClaude ? { openrouter: "certain", anthropic: "possible" } : { openrouter: "certain" };
  }
  if (provider && provider !== "custom") return { [provider]: "certain" };
  if (wire && wire !== "openai-chat")
    return { [VENDORS[wire]]: THIRD_PARTY_MODEL.test(model) ? "possible" : "certain" };
  if (OPENAI_MODEL.test(model)) return { openai: "likely" };
  if (isClaude) return { anthropic: "possible" };
  return wire ? { openai: "possible" } : { openai: "possible", anthropic: "possible", google: "possible" };
}

/** `basic` and `documented` are official, and a `basic` demand holds wherever the vendor's models are served. */
type Evidence = "basic" | "documented" | "reported";

export type Refusers = Partial<Record<KnownProvider, Evidence | false>>;

export interface Refusal {
  severity: "error" | "warning";
  effect: "rejected";
  isSecondHand: boolean;
  message: string;
}

/** What follows from a fault that `refusers` refuse. Nothing, if the tools go to none of them. */
export function refusal({ receivers }: Audience, refusers: Refusers, fault: string, advice: string): Refusal[] {
  const concerned = (Object.keys(refusers) as KnownProvider[]).filter((id) => refusers[id] && receivers[id]);
  if (concerned.length === 0) return [];
  const official = concerned.filter((id) => refusers[id] !== "reported");
  const reported = concerned.filter((id) => refusers[id] === "reported");
  const isError = official.some(
    (id) => receivers[id] === "certain" || (receivers[id] === "likely" && refusers[id] === "basic"),
  );
  const isCertain = isError || concerned.some((id) => receivers[id] === "certain");
  const clauses = [
    ...clause(official, "refuses that", "refuse that"),
    ...clause(reported, "is reported to refuse that", "are reported to refuse that"),
  ];
  const who = `${clauses.join(", and ")}${isCertain ? "" : "; who serves the model is not known here"}.`;
  const message = `${fault} ${who} ${advice}`;
  return [
    { severity: isError ? "error" : "warning", effect: "rejected", isSecondHand: official.length === 0, message },
  ];
}

/** For a fault that does harm even where it is accepted. */
export function refusalOrWarning(
  ...given: Parameters<typeof refusal>
): Refusal | { severity: "warning"; message: string } {
  const [, , fault, advice] = given;
  return refusal(...given)[0] ?? { severity: "warning", message: `${fault} ${advice}` };
}

function clause(providers: KnownProvider[], ofOne: string, ofSeveral: string): string[] {
  const names = providers.map((id) => KNOWN_PROVIDERS[id]);
  return names.length === 0 ? [] : [`${listOf(names, "and")} ${names.length === 1 ? ofOne : ofSeveral}`];
}
