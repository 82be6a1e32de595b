import {
  callPart,
  field,
  itemsOf,
  type Located,
  type Message,
  type MessagePart,
  plainPart,
  resultContent,
  roleOf,
  stringIn,
} from "../transcript/message";

export function readMessage(message: Located): Message {
  const role = roleOf(message);
  const content = field(message, "content");
  if (role === "tool") {
    const named = { id: stringIn(message, "tool_call_id"), name: stringIn(message, "name", "tool_name") };
    return { ...message, role, parts: [{ ...message, kind: "result", ...named, ...resultContent(content, false) }] };
  }
  const listed = itemsOf(field(message, "tool_calls"));
  const written = listed.length > 0 ? listed : itemsOf(field(message, "function_call"));
  // A logger prints `[Object]` for a call, which is read as null and says nothing.
  const calls = written
    .filter(({ source }) => source.type !== "null")
    .map((call) => ({
      ...callPart(call, field(call, "function", "custom") ?? call, stringIn(call, "id"), ["arguments", "input"]),
      ...(field(call, "custom") && { isFreeText: true }),
    }));
  return { ...message, role, parts: [...reasoningIn(message), ...itemsOf(content).map(plainPart), ...calls] };
}

function reasoningIn(message: Located): MessagePart[] {
  const state = field(message, "reasoning_details", "thinking_blocks");
  const written = field(message, "reasoning_content", "reasoning");
  const at = written ?? state;
  return at ? [{ ...at, kind: "reasoning", text: written?.source.string ?? "", signed: state !== undefined }] : [];
}
