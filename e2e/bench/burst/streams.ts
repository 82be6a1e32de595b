import { TOOL } from "./arguments";

export const MODEL = "gpt-4o-2024-08-06";

const DELTA_LENGTH = 4;
const CALL_ID = "call_Zk3vQ8rTn5LwXc1HbY7mPd2S";
const DONE = "data: [DONE]\n\n";

/** One call, as a server sends it. */
export interface Burst {
  argumentsText: string;
  bytes: Buffer;
  frameCount: number;
}

/** In OpenAI Chat Completions frames, with every field that OpenAI sends except the `obfuscation` padding. */
export function chatBurst(argumentsText: string): Burst {
  const opening = { index: 0, id: CALL_ID, type: "function", function: { name: TOOL.name, arguments: "" } };
  return burstOf(argumentsText, [
    chatChunk({ role: "assistant", content: null, tool_calls: [opening], refusal: null }),
    ...deltasOf(argumentsText).map((text) => chatChunk({ tool_calls: [{ index: 0, function: { arguments: text } }] })),
    chatChunk({}, "tool_calls"),
  ]);
}

/** The same call as the AI SDK's server side passes it on to `useChat`. */
export function uiMessageBurst(argumentsText: string): Burst {
  const call = { toolCallId: CALL_ID, toolName: TOOL.name };
  return burstOf(argumentsText, [
    { type: "start" },
    { type: "start-step" },
    { type: "tool-input-start", ...call },
    ...deltasOf(argumentsText).map((text) => ({ type: "tool-input-delta", toolCallId: CALL_ID, inputTextDelta: text })),
    { type: "tool-input-available", ...call, input: JSON.parse(argumentsText) },
    { type: "finish-step" },
    { type: "finish" },
  ]);
}

function chatChunk(delta: object, finishReason: string | null = null): object {
  return {
    id: "chatcmpl-B7tWq2LxN9cRf4KdYs6HmVz1PjE8a",
    object: "chat.completion.chunk",
    created: 1_798_761_600,
    model: MODEL,
    service_tier: "default",
    system_fingerprint: "fp_5c1e9a7b30",
    choices: [{ index: 0, delta, logprobs: null, finish_reason: finishReason }],
    usage: null,
  };
}

function deltasOf(text: string): string[] {
  const count = Math.ceil(text.length / DELTA_LENGTH);
  return Array.from({ length: count }, (_, index) => text.slice(index * DELTA_LENGTH, (index + 1) * DELTA_LENGTH));
}

function burstOf(argumentsText: string, events: object[]): Burst {
  const frames = [...events.map((event) => `data: ${JSON.stringify(event)}\n\n`), DONE];
  return { argumentsText, bytes: Buffer.from(frames.join("")), frameCount: frames.length };
}
