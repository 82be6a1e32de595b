import {
  callPart,
  field,
  imagesIn,
  itemsOf,
  type Located,
  type Message,
  type MessagePart,
  plainPart,
  roleOf,
  stringIn,
  textOfValue,
} from "../transcript/message";

export function readMessage(content: Located): Message {
  if (content.source.type === "string") return { ...content, role: "user", parts: [plainPart(content)] };
  const role = field(content, "role") ? roleOf(content) : "user";
  // The SDKs take a part in place of a content.
  const isBarePart = field(content, "text", "inlineData", "inline_data", "functionResponse", "function_response");
  const parts = field(content, "parts") ?? (isBarePart && content);
  return { ...content, role, parts: itemsOf(parts).map(readPart) };
}

/** Google's documented stand-in for calls that no Gemini model made. */
export const STAND_IN_SIGNATURE = "skip_thought_signature_validator";

export const signatureOf = (part: Located): Located | undefined => field(part, "thoughtSignature", "thought_signature");

function readPart(part: Located): MessagePart {
  const call = field(part, "functionCall", "function_call");
  if (call) {
    const argumentsText = field(call, "args")?.source.compact ?? "";
    return { ...callPart(part, call, stringIn(call, "id"), ["args"]), argumentsText, emptyMeansNoArguments: true };
  }
  const result = field(part, "functionResponse", "function_response");
  if (result) {
    const response = field(result, "response");
    const images = imagesIn(itemsOf(field(result, "parts")).map(plainPart));
    return {
      ...part,
      kind: "result",
      id: stringIn(result, "id"),
      name: stringIn(result, "name"),
      text: textOfValue(response),
      isError: response !== undefined && field(response, "error") !== undefined,
      ...(images.length > 0 && { images }),
    };
  }
  if (field(part, "thought")?.source.text !== "true") return plainPart(part);
  return { ...part, kind: "reasoning", text: stringIn(part, "text") ?? "", signed: signatureOf(part) !== undefined };
}
