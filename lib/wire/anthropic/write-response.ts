import type { JsonObject } from "@/lib/json/value";
import { RawJson, writeJson } from "@/lib/json/write";
import { eventFrame, fragmentsOf, type Reply, type ReplyCall, type ResponseWriter, type TypedEvent } from "../reply";

export const writer: ResponseWriter = { body, frames, refusal };

/** A content block as it starts, the deltas that fill it in, and the block when whole. */
interface Block {
  start: JsonObject;
  deltas: JsonObject[];
  whole: JsonObject;
}

function body(reply: Reply): string {
  return writeJson({
    ...envelope(reply),
    content: blocksOf(reply).map(({ whole }) => whole),
    stop_reason: stopReason(reply),
    usage: { input_tokens: reply.usage.input, output_tokens: reply.usage.output },
  });
}

function frames(reply: Reply): string[] {
  const usage = { input_tokens: reply.usage.input, output_tokens: 0 };
  const events: TypedEvent[] = [
    { type: "message_start", message: { ...envelope(reply), content: [], usage } },
    ...blocksOf(reply).flatMap(({ start, deltas }, index) => [
      { type: "content_block_start", index, content_block: start },
      ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
      { type: "content_block_stop", index },
    ]),
    { type: "message_delta", delta: { stop_reason: stopReason(reply) }, usage: { output_tokens: reply.usage.output } },
    { type: "message_stop" },
  ];
  return events.map(eventFrame);
}

function refusal(message: string): string {
  return writeJson({ type: "error", error: { type: "invalid_request_error", message } });
}

function blocksOf(reply: Reply): Block[] {
  return [
    ...(reply.reasoning ? [thinkingBlock(reply)] : []),
    ...(reply.text ? [textBlock(reply)] : []),
    ...reply.calls.map(toolUseBlock),
  ];
}

function thinkingBlock({ reasoning, signature }: Reply): Block {
  const deltas = fragmentsOf(reasoning).map((thinking) => ({ type: "thinking_delta", thinking }));
  return {
    start: { type: "thinking", thinking: "", signature: "" },
    deltas: [...deltas, { type: "signature_delta", signature }],
    whole: { type: "thinking", thinking: reasoning, signature },
  };
}

function textBlock({ text }: Reply): Block {
  return {
    start: { type: "text", text: "" },
    deltas: fragmentsOf(text).map((fragment) => ({ type: "text_delta", text: fragment })),
    whole: { type: "text", text },
  };
}

function toolUseBlock({ id, name, argumentsText, cutOff }: ReplyCall): Block {
  const start = { type: "tool_use", id: `toolu_${id}`, name, input: {} };
  return {
    start,
    deltas: fragmentsOf(argumentsText).map((fragment) => ({ type: "input_json_delta", partial_json: fragment })),
    // `input` is an object, so only a stream can show half of it.
    whole: cutOff ? start : { ...start, input: new RawJson(argumentsText) },
  };
}

function envelope({ id, model }: Reply): JsonObject {
  return { id: `msg_${id}`, type: "message", role: "assistant", model };
}

function stopReason({ cutOff, calls }: Reply): string {
  if (cutOff) return "max_tokens";
  return calls.length > 0 ? "tool_use" : "end_turn";
}
