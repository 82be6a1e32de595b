import { Derived, type Draft } from "../draft";
import type { Pasted } from "../pasted";
import { asText, ChatMessage, chatCall, chatResult, imagePart, textPart } from "./chat";
import { langChainCall } from "./langchain";
import { attributesOf, type Entry, entriesOf, eventNameOf, plainValue } from "./otel-attributes";

const MESSAGE_EVENT = /^gen_ai\.(?:(system|user|assistant|tool)\.message|choice)$/;

export function isOtelMessage(message: Pasted): boolean {
  const isOtelPart = (part: Pasted): boolean =>
    /^tool_call(_response)?$/.test(part.string("type") ?? "") ||
    (part.string("type") === "text" && part.members.has("content"));
  return message.list("parts").some(isOtelPart);
}

/** A message of `gen_ai.input.messages` or `gen_ai.output.messages`. Some instrumentations put OpenAI's there. */
export function fromOtelMessage(message: Pasted): Draft[] {
  if (!message.field("parts")) return message.type === "object" ? [message] : [];
  return fromOtelParts(message, message.string("role") ?? "assistant", message.list("parts"));
}

export function fromOtelParts(origin: Pasted, role: string, parts: Pasted[]): Draft[] {
  const chat = new ChatMessage(origin, role);
  // What the provider ran itself has no place in this format.
  for (const part of parts.filter((one) => !one.isTrue("builtin"))) {
    const type = part.type === "string" ? "text" : (part.string("type") ?? "");
    const given = part.field("arguments");
    const response = part.field("response", "result");
    const mediaType = part.string("mime_type", "media_type");
    const isImage = [type, part.string("modality"), mediaType].some((kind) => kind?.startsWith("image"));
    const data = part.string("uri", "url", "content");
    if (type === "text")
      chat.parts.push(textPart(part, part.type === "string" ? part : (part.field("content", "text") ?? "")));
    else if (type === "reasoning" || type === "thinking") chat.reasoning += part.string("content") ?? "";
    else if (type === "tool_call")
      chat.calls.push(chatCall(part, part.field("id"), part.field("name"), given ? asText(given) : "{}"));
    else if (type === "tool_call_response")
      chat.results.push(chatResult(part, part.field("id"), response && asText(response), false));
    else if (isImage && data) chat.parts.push(imagePart(part, data, mediaType));
  }
  return chat.messages;
}

/** A message flattened into `gen_ai.prompt.N.*` or `gen_ai.completion.N.*`. */
export function fromEntry({ origin, fields }: Entry, defaultRole: string): Draft {
  const calls = entriesOf(fields, "tool_calls").map((call) => {
    const read = (name: string): Pasted | undefined => call.fields.get(name) ?? call.fields.get(`function.${name}`);
    const given = read("arguments");
    return chatCall(call.origin, read("id"), read("name"), given ? asText(given) : "{}");
  });
  const content = fields.get("content");
  return new Derived(origin, {
    role: fields.get("role") ?? defaultRole,
    content: content ? asText(content) : null,
    tool_call_id: fields.get("tool_call_id"),
    tool_calls: calls.length > 0 ? calls : undefined,
  });
}

/** The message in an event such as `gen_ai.user.message` or `gen_ai.choice`, on a span or in a log. */
export function fromEvent(event: Pasted): { message: Draft; isReply: boolean } | undefined {
  const attributes = attributesOf(event);
  const [matched, role] = MESSAGE_EVENT.exec(eventNameOf(event) ?? "") ?? [];
  if (!matched) return undefined;
  const body = event.field("body") ?? attributes.get("gen_ai.event.content");
  const outer = body ? plainValue(body).data.members : attributes;
  const inner = outer.get("message")?.data;
  const fields = inner?.type === "object" ? inner.members : outer;
  const given = [fields.get("content"), inner?.type === "object" ? undefined : outer.get("message")];
  const content = given.find((value) => value && value.type !== "null");
  const calls = (fields.get("tool_calls") ?? outer.get("tool_calls"))?.data.items.map(langChainCall) ?? [];
  const message = new Derived(event, {
    role: role ?? "assistant",
    content: content ? asText(content) : null,
    tool_call_id: role === "tool" ? (fields.get("id") ?? fields.get("tool_call_id")) : undefined,
    tool_calls: calls.length > 0 ? calls : undefined,
  });
  return { message, isReply: role === undefined };
}
