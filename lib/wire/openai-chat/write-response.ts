import type { JsonObject } from "@/lib/json/value";
import { writeJson } from "@/lib/json/write";
import {
  CREATED,
  dataFrame,
  fragmentsOf,
  openAiRefusal,
  type Reply,
  type ReplyCall,
  type ResponseWriter,
} from "../reply";
import type { RequestView } from "../request-view";

export const writer: ResponseWriter = { body, frames, refusal: openAiRefusal };

function body(reply: Reply): string {
  const message = {
    role: "assistant",
    content: reply.text || null,
    // OpenAI itself shows no reasoning in this format; this is the field of the compatible servers that do.
    reasoning_content: reply.reasoning || undefined,
    tool_calls: reply.calls.length > 0 ? reply.calls.map(toolCall) : undefined,
  };
  const choices = [{ index: 0, message, finish_reason: finishReason(reply) }];
  return writeJson({ ...envelope(reply, "chat.completion"), choices, usage: usageOf(reply) });
}

function frames(reply: Reply, { wantsUsageFrame }: RequestView): string[] {
  const chunk = (choices: JsonObject[], usage?: JsonObject): string =>
    dataFrame({ ...envelope(reply, "chat.completion.chunk"), choices, usage });
  const deltas = [
    { role: "assistant" },
    ...fragmentsOf(reply.reasoning).map((fragment) => ({ reasoning_content: fragment })),
    ...fragmentsOf(reply.text).map((fragment) => ({ content: fragment })),
    ...reply.calls.flatMap(callDeltas),
  ];
  const finish = [{ index: 0, delta: {}, finish_reason: finishReason(reply) }];
  const ending = wantsUsageFrame ? [chunk(finish), chunk([], usageOf(reply))] : [chunk(finish, usageOf(reply))];
  return [...deltas.map((delta) => chunk([{ index: 0, delta }])), ...ending, "data: [DONE]\n\n"];
}

function callDeltas(call: ReplyCall, index: number): JsonObject[] {
  const fragments = fragmentsOf(call.argumentsText).map((fragment) => ({ function: { arguments: fragment } }));
  return [toolCall({ ...call, argumentsText: "" }), ...fragments].map((piece) => ({
    tool_calls: [{ index, ...piece }],
  }));
}

function envelope({ id, model }: Reply, object: string): JsonObject {
  return { id: `chatcmpl-${id}`, object, created: CREATED, model };
}

function toolCall({ id, name, argumentsText }: ReplyCall): JsonObject {
  return { id: `call_${id}`, type: "function", function: { name, arguments: argumentsText } };
}

function finishReason({ cutOff, calls }: Reply): string {
  if (cutOff) return "length";
  return calls.length > 0 ? "tool_calls" : "stop";
}

function usageOf({ usage }: Reply): JsonObject {
  return {
    prompt_tokens: usage.input,
    completion_tokens: usage.output,
    total_tokens: usage.input + usage.output,
    completion_tokens_details: usage.reasoning > 0 ? { reasoning_tokens: usage.reasoning } : undefined,
  };
}
