import { PROVIDERS } from "@/lib/models/providers";
import type { Target } from "@/lib/rules/target";
import type { WireId } from "@/lib/session/types";

const OPERATIONS: [RegExp, WireId][] = [
  [/\/chat\/completions$/, "openai-chat"],
  [/\/responses$/, "openai-responses"],
  [/\/messages(\/count_tokens|\/batches)?$|\/anthropic\/models\/[^/]+:\w+$/, "anthropic"],
  [/:(stream)?generateContent$/i, "gemini"],
];

/** Where a provider also answers, besides its preset's host. */
const OTHER_HOSTS: [RegExp, string][] = [
  [/\.(openai|cognitiveservices)\.azure\.com$/, "openai"],
  [/aiplatform\.googleapis\.com$/, "google"],
  [/^ollama\.com$|:11434$/, "ollama"],
];

/** Open weights are left out, since many serve them, and so are `vendor/model` and `model:tag`. */
const OWN_MODELS: [RegExp, string][] = [
  [/^(ft:)?(gpt-\d|chatgpt-|codex-|o\d(-|$))/, "openai"],
  [/^((us|eu|apac|global)\.)?(anthropic\.)?claude-/, "anthropic"],
  [/^gemini-/, "google"],
  [/^(mistral|ministral|magistral|codestral|devstral|pixtral)(-[a-z\d]+)?-(latest|\d{4})$/, "mistral"],
  [/^deepseek-(chat|reasoner|flash|v4-(flash|pro))$/, "deepseek"],
];

const pathOf = (url: string): string => url.replace(/[?#].*/s, "").replace(/\/$/, "");

export const wireOfUrl = (url: string | undefined): WireId | undefined =>
  OPERATIONS.find(([operation]) => operation.test(pathOf(url ?? "")))?.[1];

export const providerOfModel = (model: string | undefined): string | undefined =>
  OWN_MODELS.find(([name]) => name.test(model ?? ""))?.[1];

export function providerOfUrl(url: string | undefined): string | undefined {
  if (!url || !URL.canParse(url)) return undefined;
  const host = new URL(url).host.replace(/^(127\.0\.0\.1|0\.0\.0\.0|\[::1\])/, "localhost");
  const preset = PROVIDERS.find(({ baseUrl }) => new URL(baseUrl).host === host);
  if (preset) return preset.id;
  const provider = OTHER_HOSTS.find(([pattern]) => pattern.test(host))?.[1];
  return provider === "google" && wireOfUrl(url) === "anthropic" ? "anthropic" : provider;
}

/** Ollama's own endpoint, which is in none of the formats. Many apps have a route of that name too. */
export const isOllamaChatUrl = (url: string | undefined): boolean =>
  pathOf(url ?? "").endsWith("/api/chat") && /ollama|:11434\//i.test(url ?? "");

/** Whether it says anything of the format or the provider. */
export const isTellingUrl = (url: string | undefined): boolean =>
  isOllamaChatUrl(url) || (wireOfUrl(url) ?? providerOfUrl(url)) !== undefined;

/** Who a request is meant for: by its URL, or else by a model that only one provider serves. */
export function targetOf({ wire, url, model: named }: { wire?: WireId; url?: string; model?: string }): Target {
  const modelInUrl = /\/models\/([^/:]+):\w+$/.exec(pathOf(url ?? ""))?.[1];
  const model = modelInUrl ?? (named?.replace(/^models\//, "") || undefined);
  const provider = providerOfUrl(url) ?? providerOfModel(model) ?? (wire === "gemini" ? "google" : undefined);
  return { wire, provider, model };
}
