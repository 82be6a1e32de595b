import { generateText, jsonSchema, type LanguageModelUsage, streamText, type ToolSet, type TypedToolCall } from "ai";
import sdkPackage from "ai/package.json" with { type: "json" };
import { asObject, asString, tryParse } from "@/lib/json/value";
import type { Connection, Settings } from "@/lib/session/types";
import { frameContent, splitFrames } from "@/lib/wire/frames";
import type { Usage } from "@/lib/wire/reading";
import { providerModel } from "../compose/sdk-request";

export interface SdkReplay {
  connection: Connection;
  status: number;
  body: string;
  /** `parameters` is the text of a JSON Schema. */
  tools: { name: string; parameters?: string }[];
  toolChoice?: Settings["toolChoice"];
}

export interface SdkCall {
  id: string;
  name: string;
  /** The parsed input as JSON, or the text that the SDK could not parse. */
  inputText: string;
  /** Why the SDK marks it invalid. */
  invalid?: string;
}

/** What code that calls the AI SDK gets to see. */
export interface SdkReading {
  version: string;
  method: "streamText" | "generateText";
  /** The SDK's name for it, such as `anthropic.messages`. */
  provider: string;
  text: string;
  reasoning: string;
  /** Without those that the provider ran. */
  calls: SdkCall[];
  finishReason?: string;
  usage?: Usage;
  /** Error parts of the stream. */
  errors: string[];
  thrown?: string;
}

type Options = Pick<Parameters<typeof generateText<ToolSet>>[0], "model" | "tools" | "toolChoice">;

// The SDK's warnings are about the request, which here is a placeholder.
Object.assign(globalThis, { AI_SDK_LOG_WARNINGS: false });

const ONE_TURN = { prompt: "history", maxRetries: 0 };

/** Plays a recorded response to the real SDK. Nothing is sent, and no tool is run. */
export async function readWithSdk(replay: SdkReplay): Promise<SdkReading> {
  const frames = splitFrames(replay.body);
  const isStream = frames.some((frame) => frameContent(frame).isEvent);
  const model = await providerModel(replay.connection, playOnce(frames, replay.status));
  const reading: SdkReading = {
    version: sdkPackage.version,
    method: isStream ? "streamText" : "generateText",
    provider: model.provider,
    text: "",
    reasoning: "",
    calls: [],
    errors: [],
  };
  try {
    await (isStream ? readStream : readWhole)({ model, ...toolOptions(replay) }, reading);
  } catch (error) {
    reading.thrown = wordsOf(error);
  }
  return reading;
}

function playOnce(frames: string[], status: number): typeof fetch {
  let hasPlayed = false;
  return async () => {
    if (hasPlayed) throw new Error("The SDK made a further request, to which there is no recorded response.");
    hasPlayed = true;
    const encoder = new TextEncoder();
    const remaining = frames.values();
    const body = new ReadableStream<Uint8Array>({
      pull(controller) {
        const { done, value } = remaining.next();
        if (done) controller.close();
        else controller.enqueue(encoder.encode(value));
      },
    });
    return new Response(frames.length > 0 ? body : null, { status });
  };
}

function toolOptions({ tools, toolChoice }: SdkReplay): Omit<Options, "model"> {
  if (tools.length === 0) return {};
  const entries = tools.map(({ name, parameters = '{"type":"object"}' }) => [
    name,
    { inputSchema: jsonSchema(asObject(tryParse(parameters))) },
  ]);
  return {
    tools: Object.fromEntries(entries),
    toolChoice: typeof toolChoice === "object" ? { type: "tool", toolName: toolChoice.name } : toolChoice,
  };
}

async function readStream(options: Options, reading: SdkReading): Promise<void> {
  // Errors come as parts of the stream too, and the default handler would only log them.
  const { stream } = streamText({ ...options, ...ONE_TURN, onError: () => undefined });
  for await (const part of stream) {
    if (part.type === "text-delta") reading.text += part.text;
    else if (part.type === "reasoning-delta") reading.reasoning += part.text;
    else if (part.type === "tool-call") reading.calls.push(...clientCall(part));
    else if (part.type === "error") reading.errors.push(wordsOf(part.error));
    else if (part.type === "finish") {
      reading.finishReason = part.finishReason;
      reading.usage = usageOf(part.totalUsage);
    }
  }
}

async function readWhole(options: Options, reading: SdkReading): Promise<void> {
  const { content, finishReason, usage } = await generateText({ ...options, ...ONE_TURN });
  for (const part of content) {
    if (part.type === "text") reading.text += part.text;
    else if (part.type === "reasoning") reading.reasoning += part.text;
    else if (part.type === "tool-call") reading.calls.push(...clientCall(part));
  }
  reading.finishReason = finishReason;
  reading.usage = usageOf(usage);
}

function clientCall(call: TypedToolCall<ToolSet>): SdkCall[] {
  if (call.providerExecuted) return [];
  const inputText = call.invalid && typeof call.input === "string" ? call.input : JSON.stringify(call.input);
  const invalid = call.invalid ? wordsOf(call.error) : undefined;
  return [{ id: call.toolCallId, name: call.toolName, inputText, invalid }];
}

function usageOf(usage: LanguageModelUsage): Usage {
  return {
    input: usage.inputTokens,
    output: usage.outputTokens,
    cached: usage.inputTokenDetails.cacheReadTokens,
    reasoning: usage.outputTokenDetails.reasoningTokens,
  };
}

function wordsOf(error: unknown): string {
  if (error instanceof Error) return `${error.name}: ${error.message}`;
  return asString(error) ?? asString(asObject(error).message) ?? JSON.stringify(error);
}
