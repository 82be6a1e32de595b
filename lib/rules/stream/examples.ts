import { dataFrame, eventFrame, type TypedEvent } from "@/lib/wire/reply";
import type { ResponseExample } from "./subject";

// The least of each format that shows a fault.

export const DONE = "data: [DONE]\n\n";
export const ARGUMENTS = '{"query":"cats"}';

export const chunk = (delta: object, finish_reason?: string): string =>
  dataFrame({ choices: [{ index: 0, delta, finish_reason }] });

export const callChunk = (fields: object, name: string | undefined, given: unknown = ARGUMENTS): string =>
  chunk({ tool_calls: [{ ...fields, function: { name, arguments: given } }] });

export const FIRST = { index: 0, id: "call_1" };
export const CALL = callChunk(FIRST, "search");
export const CUT_CALL = callChunk(FIRST, "search", '{"query":"ca');

export const chatFrames = (...frames: string[]): ResponseExample => ({ wire: "openai-chat", body: frames.join("") });

/** These frames, and then the right ending for calls. */
export const chatCalls = (...frames: string[]): ResponseExample => chatFrames(...frames, chunk({}, "tool_calls"), DONE);

export const SOUND = chatCalls(CALL);

export const blockStart = (index: number | undefined, id: string): TypedEvent => ({
  type: "content_block_start",
  index,
  content_block: { type: "tool_use", id, name: "search", input: {} },
});

export const inputDelta = (index: number, partial_json: unknown): TypedEvent => ({
  type: "content_block_delta",
  index,
  delta: { type: "input_json_delta", partial_json },
});

export const stopReason = (stop_reason: string): TypedEvent => ({ type: "message_delta", delta: { stop_reason } });

export const anthropicEvents = (...events: TypedEvent[]): ResponseExample => ({
  wire: "anthropic",
  body: events.map(eventFrame).join(""),
});

export const anthropicStream = (reason: string, ...events: TypedEvent[]): ResponseExample =>
  anthropicEvents(...events, stopReason(reason), { type: "message_stop" });

export const itemAdded = (output_index: number | undefined, call_id: string, given: unknown = ""): TypedEvent => ({
  type: "response.output_item.added",
  output_index,
  item: { type: "function_call", call_id, name: "search", arguments: given },
});

export const responsesStream = (...events: TypedEvent[]): ResponseExample => ({
  wire: "openai-responses",
  body: [...events, { type: "response.completed", response: { status: "completed" } }].map(eventFrame).join(""),
});

export const geminiStream = (finishReason: string | undefined, ...parts: object[]): ResponseExample => ({
  wire: "gemini",
  body: dataFrame({ candidates: [{ content: { parts }, finishReason }] }),
});

export const GEMINI_CALL = { functionCall: { name: "search", args: {} } };

export const wholeBody = (wire: ResponseExample["wire"], body: object): ResponseExample => ({
  wire,
  body: JSON.stringify(body),
});
