import type { WireId } from "@/lib/session/types";
import type { Report } from "../../rule";
import type { HistorySubject } from "./subject";

const MAKERS = {
  openai: {
    name: "OpenAI",
    models: /^(?:openai\/|ft:)?(?:gpt-(?!oss)|chatgpt|o\d|codex)/i,
    wires: ["openai-chat", "openai-responses"],
  },
  anthropic: { name: "Anthropic", models: /claude/i, wires: ["anthropic"] },
  google: { name: "Google", models: /gemini/i, wires: ["gemini"] },
  mistral: {
    name: "Mistral",
    models: /^(?:mistral(?:ai)?\/|open-)?(?:mi[sx]|code?s|devs|magis|minis|pix)tral[^:]*$/i,
    wires: [],
  },
  deepseek: { name: "DeepSeek", models: /^(?:deepseek\/)?deepseek-(?:chat|reasoner|flash|v\d)[^:]*$/i, wires: [] },
} satisfies Record<string, { name: string; models: RegExp; wires: WireId[] }>;

type Maker = keyof typeof MAKERS;

/** These pass a request on, so only the model says where it ends up. */
const GO_BETWEENS = [undefined, "custom", "openrouter"];

/** Whether the request is judged by this maker's API. */
export function goesTo(
  maker: Maker,
  { target: { provider, model }, wire, isTranslated }: HistorySubject,
): "yes" | "maybe" | "no" {
  if (!GO_BETWEENS.includes(provider)) return provider === maker ? "yes" : "no";
  const { models, wires } = MAKERS[maker];
  const isItsFormat = !isTranslated && (wires as WireId[]).includes(wire);
  if (model ? !models.test(model) : !isItsFormat) return "no";
  // Every server speaks OpenAI's formats, whereas Anthropic's and Google's point to their makers.
  return isItsFormat && provider === undefined && (maker !== "openai" || model) ? "yes" : "maybe";
}

/** Keeps reports that hold for one maker's API only, as warnings that say so where the destination is not known. */
export function onlyAt(maker: Maker, subject: HistorySubject, reports: () => Report[]): Report[] {
  const certainty = goesTo(maker, subject);
  if (certainty !== "maybe") return certainty === "yes" ? reports() : [];
  const doubt = `It is not known whether this request reaches ${MAKERS[maker].name} as it is.`;
  return reports().map((report) => ({ ...report, severity: "warning", message: `${report.message} ${doubt}` }));
}
