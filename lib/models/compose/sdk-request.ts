import { defaultSettingsMiddleware, wrapLanguageModel } from "ai";
import type { JsonObject } from "@/lib/json/value";
import { modelOf } from "@/lib/session/connection";
import type { Connection, HeaderList } from "@/lib/session/types";
import { KEY_PLACEHOLDER } from "../relay-protocol";
import type { RequestPlan } from "./plan";

type Model = ReturnType<typeof wrapLanguageModel>;
type CallOptions = Parameters<Model["doStream"]>[0];

export interface SdkRequest {
  /** Relative to the base URL. */
  path: string;
  headers: HeaderList;
  body: JsonObject;
  warnings: string[];
}

const ANTHROPIC_TOKEN_LIMIT = 4096;
/** Strict mode would refuse an optional parameter, and Anthropic's provider would fall back on the tools API. */
const SCHEMA_OPTIONS = {
  openai: { strictJsonSchema: false },
  compatible: { strictJsonSchema: false },
  anthropic: { structuredOutputMode: "outputFormat" },
};
const BASE = "https://base.invalid";

/**
 * The streamed request that the AI SDK would send for these settings, captured instead of sent. The SDK knows each
 * model's quirks. It sees a placeholder for the history and only the tools' names, because it would rewrite both.
 */
export async function sdkRequest(plan: RequestPlan): Promise<SdkRequest> {
  let captured: { url: string; init?: RequestInit } | undefined;
  const capture: typeof fetch = async (url, init) => {
    captured = { url: String(url), init };
    return new Response("", { headers: { "content-type": "text/event-stream" } });
  };
  const model = wrapLanguageModel({
    model: await providerModel(plan.connection, capture),
    middleware: defaultSettingsMiddleware({ settings: requiredDefaults(plan.connection) }),
  });
  const { stream } = await model.doStream(callOptions(plan));
  const { value: first } = await stream.getReader().read();
  if (!captured) throw new Error("The AI SDK made no request.");
  const warnings = first?.type === "stream-start" ? first.warnings : [];
  return {
    path: captured.url.slice(BASE.length),
    // Safari and Firefox would ask permission for `user-agent`, which some servers refuse.
    headers: [...new Headers(captured.init?.headers)].filter(([name]) => name !== "user-agent"),
    body: JSON.parse(String(captured.init?.body)),
    warnings: warnings.flatMap((warning) => {
      if (!("feature" in warning)) return [warning.message];
      // Tools are written by us, `strict` included.
      return warning.feature === "strict" ? [] : [warning.details ?? `\`${warning.feature}\` is not supported.`];
    }),
  };
}

export async function providerModel(connection: Connection, fetch: typeof globalThis.fetch): Promise<Model> {
  const id = modelOf(connection);
  const options = { baseURL: BASE, apiKey: KEY_PLACEHOLDER, fetch };
  if (connection.wire === "anthropic") return (await import("@ai-sdk/anthropic")).createAnthropic(options)(id);
  if (connection.wire === "gemini") return (await import("@ai-sdk/google")).createGoogle(options)(id);
  const provider = connection.kind === "endpoint" ? connection.provider : undefined;
  if (connection.wire === "openai-chat" && provider !== "openai") {
    const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
    // Mistral refuses `stream_options`, and reports usage without being asked.
    const includeUsage = provider !== "mistral";
    // DeepSeek has a JSON mode, but takes no schema.
    const supportsStructuredOutputs = provider !== "deepseek";
    return createOpenAICompatible({ ...options, name: "compatible", includeUsage, supportsStructuredOutputs })(id);
  }
  const openai = (await import("@ai-sdk/openai")).createOpenAI(options);
  return connection.wire === "openai-chat" ? openai.chat(id) : openai.responses(id);
}

export function requiredDefaults({ wire }: Connection): Partial<CallOptions> {
  if (wire === "anthropic") return { maxOutputTokens: ANTHROPIC_TOKEN_LIMIT };
  return wire === "openai-responses" ? { providerOptions: { openai: { store: false } } } : {};
}

export function callOptions({ settings, system, tools, replySchema }: RequestPlan): CallOptions {
  const { toolChoice, parallelCalls, reasoning } = settings;
  const options: CallOptions = {
    prompt: [{ role: "user", content: [{ type: "text", text: "history" }] }],
    maxOutputTokens: settings.maxTokens,
    temperature: settings.temperature,
    reasoning,
  };
  if (system) options.prompt.unshift({ role: "system", content: system });
  const showsThoughts = reasoning !== undefined && reasoning !== "none";
  options.providerOptions = showsThoughts ? { google: { thinkingConfig: { includeThoughts: true } } } : {};
  if (replySchema) {
    options.responseFormat = { type: "json", name: "next_step", schema: replySchema };
    Object.assign(options.providerOptions, SCHEMA_OPTIONS);
  }
  if (tools.length === 0) return options;

  options.tools = tools.map(({ name, fields }) => ({
    type: "function",
    name,
    inputSchema: { type: "object" },
    strict: fields.some(([field, json]) => field === "strict" && json === "true") || undefined,
  }));
  if (toolChoice) {
    options.toolChoice =
      typeof toolChoice === "string" ? { type: toolChoice } : { type: "tool", toolName: toolChoice.name };
  }
  if (parallelCalls !== undefined) {
    options.providerOptions.openai = { parallelToolCalls: parallelCalls };
    options.providerOptions.compatible = { parallel_tool_calls: parallelCalls };
    options.providerOptions.anthropic = { disableParallelToolUse: !parallelCalls };
  }
  return options;
}
