import type { Connection, Endpoint, WireId } from "@/lib/session/types";
import { WIRE_NAMES } from "@/lib/wire/formats";

export interface Provider {
  id: string;
  name: string;
  baseUrl: string;
  /** The first is the default. */
  wires: readonly [WireId, ...WireId[]];
  /** Where the local server looks for this provider's key, in order. */
  keyVariables: readonly string[];
  /** Offered until the endpoint's own list has been asked for. */
  models: readonly string[];
  /** Runs on the user's machine and usually needs no key. */
  local?: true;
  /** What to do when a page may not call it. */
  corsAdvice?: string;
}

export const CUSTOM_PROVIDER = "custom";

export const PROVIDERS: readonly Provider[] = [
  {
    id: "openai",
    name: "OpenAI",
    baseUrl: "https://api.openai.com/v1",
    wires: ["openai-responses", "openai-chat"],
    keyVariables: ["OPENAI_API_KEY"],
    models: ["gpt-5.4-mini", "gpt-5.4-nano", "gpt-5.5", "gpt-6-luna", "gpt-6.2-sol"],
  },
  {
    id: "anthropic",
    name: "Anthropic",
    baseUrl: "https://api.anthropic.com/v1",
    wires: ["anthropic"],
    keyVariables: ["ANTHROPIC_API_KEY"],
    models: ["claude-haiku-5-5", "claude-sonnet-5-6", "claude-opus-5-6"],
  },
  {
    id: "google",
    name: "Google",
    baseUrl: "https://generativelanguage.googleapis.com/v1beta",
    wires: ["gemini"],
    keyVariables: ["GEMINI_API_KEY", "GOOGLE_GENERATIVE_AI_API_KEY", "GOOGLE_API_KEY"],
    models: ["gemini-flash-latest", "gemini-pro-latest", "gemini-3.8-flash"],
  },
  {
    id: "openrouter",
    name: "OpenRouter",
    baseUrl: "https://openrouter.ai/api/v1",
    wires: ["openai-chat"],
    keyVariables: ["OPENROUTER_API_KEY"],
    models: [],
  },
  {
    id: "groq",
    name: "Groq",
    baseUrl: "https://api.groq.com/openai/v1",
    wires: ["openai-chat"],
    keyVariables: ["GROQ_API_KEY"],
    models: ["openai/gpt-oss-120b", "llama-3.3-70b-versatile"],
  },
  {
    id: "mistral",
    name: "Mistral",
    baseUrl: "https://api.mistral.ai/v1",
    wires: ["openai-chat"],
    keyVariables: ["MISTRAL_API_KEY"],
    models: ["mistral-small-latest", "mistral-medium-latest", "mistral-large-latest"],
  },
  {
    id: "deepseek",
    name: "DeepSeek",
    baseUrl: "https://api.deepseek.com",
    wires: ["openai-chat", "openai-responses"],
    keyVariables: ["DEEPSEEK_API_KEY"],
    models: ["deepseek-flash", "deepseek-v4-pro"],
  },
  {
    id: "ollama",
    name: "Ollama",
    baseUrl: "http://localhost:11434/v1",
    wires: ["openai-chat", "openai-responses", "anthropic"],
    keyVariables: [],
    models: [],
    local: true,
    corsAdvice: "Add this page's origin to OLLAMA_ORIGINS and restart Ollama.",
  },
  {
    id: "llama.cpp",
    name: "llama.cpp",
    baseUrl: "http://localhost:8080/v1",
    wires: ["openai-chat", "openai-responses", "anthropic"],
    keyVariables: [],
    models: [],
    local: true,
  },
  {
    id: "lm-studio",
    name: "LM Studio",
    baseUrl: "http://localhost:1234/v1",
    wires: ["openai-chat", "openai-responses", "anthropic"],
    keyVariables: [],
    models: [],
    local: true,
    corsAdvice: "Turn on CORS in LM Studio's server settings.",
  },
  {
    id: "vllm",
    name: "vLLM",
    baseUrl: "http://localhost:8000/v1",
    wires: ["openai-chat", "openai-responses", "anthropic"],
    keyVariables: [],
    models: [],
    local: true,
  },
];

export function findProvider(id: string): Provider | undefined {
  return PROVIDERS.find((provider) => provider.id === id);
}

export function presetEndpoint({ id, baseUrl, wires, models }: Provider): Endpoint {
  return { kind: "endpoint", wire: wires[0], provider: id, baseUrl, model: models[0] ?? "", headerNames: [] };
}

export function connectionName(connection: Connection): string {
  const format = WIRE_NAMES[connection.wire];
  if (connection.kind === "simulated") return `the simulated model (${format})`;
  if (connection.kind === "browser") return `the model in this browser (${format})`;
  const preset = PROVIDERS.find(({ baseUrl }) => baseUrl === connection.baseUrl);
  return `${preset?.name ?? connection.baseUrl} (${format})`;
}
