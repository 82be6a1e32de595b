import type { JsonObject } from "@/lib/json/value";
import { writeJson } from "@/lib/json/write";
import {
  CREATED,
  eventFrame,
  fragmentsOf,
  openAiRefusal,
  type Reply,
  type ReplyCall,
  type ResponseWriter,
  type TypedEvent,
} from "../reply";

export const writer: ResponseWriter = { body, frames, refusal: openAiRefusal };

/** An output item as it is announced, the events that fill it in, and the item when done. */
interface Output {
  added: JsonObject;
  events: TypedEvent[];
  done: JsonObject;
}

function body(reply: Reply): string {
  return writeJson(finished(reply, outputsOf(reply)));
}

function frames(reply: Reply): string[] {
  const outputs = outputsOf(reply);
  const events: TypedEvent[] = [
    { type: "response.created", response: { ...envelope(reply), status: "in_progress", output: [] } },
    ...outputs.flatMap(({ added, events, done }, index) => [
      { type: "response.output_item.added", output_index: index, item: added },
      ...events.map(({ type, ...fields }) => ({ type, item_id: added.id, output_index: index, ...fields })),
      { type: "response.output_item.done", output_index: index, item: done },
    ]),
    { type: `response.${statusOf(reply)}`, response: finished(reply, outputs) },
  ];
  return events.map(eventFrame);
}

function outputsOf(reply: Reply): Output[] {
  return [
    ...(reply.reasoning ? [reasoningOutput(reply)] : []),
    ...(reply.text ? [messageOutput(reply)] : []),
    ...reply.calls.map(callOutput),
  ];
}

function reasoningOutput({ id, reasoning: text, signature }: Reply): Output {
  const added = { id: `rs_${id}`, type: "reasoning", summary: [] };
  const part = { type: "summary_text", text };
  const events = [
    { type: "response.reasoning_summary_part.added", summary_index: 0, part: { ...part, text: "" } },
    ...fragmentsOf(text).map((delta) => ({ type: "response.reasoning_summary_text.delta", summary_index: 0, delta })),
    { type: "response.reasoning_summary_text.done", summary_index: 0, text },
    { type: "response.reasoning_summary_part.done", summary_index: 0, part },
  ];
  return { added, events, done: { ...added, summary: [part], encrypted_content: signature } };
}

function messageOutput(reply: Reply): Output {
  const { text } = reply;
  const added = { id: `msg_${reply.id}`, type: "message", status: "in_progress", role: "assistant", content: [] };
  const part = { type: "output_text", text, annotations: [] };
  const events = [
    { type: "response.content_part.added", content_index: 0, part: { ...part, text: "" } },
    ...fragmentsOf(text).map((delta) => ({ type: "response.output_text.delta", content_index: 0, delta })),
    { type: "response.output_text.done", content_index: 0, text },
    { type: "response.content_part.done", content_index: 0, part },
  ];
  return { added, events, done: { ...added, status: statusOf(reply), content: [part] } };
}

function callOutput(call: ReplyCall): Output {
  const { id, name, argumentsText } = call;
  const added = {
    id: `fc_${id}`,
    type: "function_call",
    status: "in_progress",
    call_id: `call_${id}`,
    name,
    arguments: "",
  };
  const events = [
    ...fragmentsOf(argumentsText).map((delta) => ({ type: "response.function_call_arguments.delta", delta })),
    { type: "response.function_call_arguments.done", arguments: argumentsText },
  ];
  return { added, events, done: { ...added, status: statusOf(call), arguments: argumentsText } };
}

const statusOf = ({ cutOff }: { cutOff: boolean }): string => (cutOff ? "incomplete" : "completed");

function envelope({ id, model }: Reply): JsonObject {
  return { id: `resp_${id}`, object: "response", created_at: CREATED, model };
}

function finished(reply: Reply, outputs: Output[]): JsonObject {
  const { input, output, reasoning } = reply.usage;
  return {
    ...envelope(reply),
    status: statusOf(reply),
    incomplete_details: reply.cutOff ? { reason: "max_output_tokens" } : undefined,
    output: outputs.map(({ done }) => done),
    usage: {
      input_tokens: input,
      output_tokens: output,
      output_tokens_details: reasoning > 0 ? { reasoning_tokens: reasoning } : undefined,
      total_tokens: input + output,
    },
  };
}
