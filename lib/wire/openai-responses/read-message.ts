import {
  callPart,
  field,
  itemsOf,
  joinedText,
  type Located,
  type Message,
  plainPart,
  resultContent,
  roleOf,
  stringIn,
} from "../transcript/message";

export function readMessage(item: Located): Message {
  if (item.source.type === "string") return { ...item, role: "user", parts: [plainPart(item)] };
  const type = stringIn(item, "type") ?? (field(item, "id") && !field(item, "role") ? "item_reference" : "message");
  const id = stringIn(item, "call_id");
  switch (type) {
    case "message":
      return { ...item, role: roleOf(item), parts: itemsOf(field(item, "content")).map(plainPart) };
    case "function_call":
      return { ...item, role: "assistant", parts: [callPart(item, item, id, ["arguments"])] };
    case "function_call_output": {
      const content = resultContent(field(item, "output"), false);
      return { ...item, role: "tool", parts: [{ ...item, kind: "result", id, ...content }] };
    }
    case "reasoning": {
      const text = joinedText([...itemsOf(field(item, "summary")), ...itemsOf(field(item, "content"))].map(plainPart));
      const signed = field(item, "encrypted_content") !== undefined;
      return { ...item, role: "assistant", parts: [{ ...item, kind: "reasoning", text, signed }] };
    }
    default: {
      const isClients = /_(output|response)$/.test(type);
      return { ...item, role: isClients ? "other" : "assistant", parts: [{ ...item, kind: "other", type }] };
    }
  }
}
