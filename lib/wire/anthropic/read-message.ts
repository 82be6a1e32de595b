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
  return { ...message, role: roleOf(message), parts: itemsOf(field(message, "content")).map(readBlock) };
}

function readBlock(block: Located): MessagePart {
  const type = stringIn(block, "type") ?? "";
  if (type.endsWith("tool_use")) {
    const call = callPart(block, block, stringIn(block, "id"), ["input"]);
    const argumentsText = field(block, "input")?.source.compact ?? "";
    return { ...call, argumentsText, ...(type !== "tool_use" && { providerExecuted: true }) };
  }
  if (type === "tool_result") {
    const isError = field(block, "is_error")?.source.text === "true" || stringIn(block, "status") === "failed";
    const content = resultContent(field(block, "content"), isError);
    return { ...block, kind: "result", id: stringIn(block, "tool_use_id"), ...content };
  }
  if (type !== "thinking" && type !== "redacted_thinking") return plainPart(block);
  const signed = Boolean(stringIn(block, "signature", "data"));
  return { ...block, kind: "reasoning", text: stringIn(block, "thinking") ?? "", signed };
}
