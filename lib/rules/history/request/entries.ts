import type { WireId } from "@/lib/session/types";
import {
  callPart,
  field,
  itemsOf,
  type Message,
  type MessagePart,
  resultContent,
  stringIn,
} from "@/lib/wire/transcript/message";
import { MESSAGE_READERS } from "@/lib/wire/transcript/transcript";
import type { Entry, HistoryToCheck } from "./subject";

const WIRES = Object.keys(MESSAGE_READERS) as WireId[];
/** Responses items that the client answers as it does a function call. */
const OTHER_CLIENT_CALL = /^(?:custom_tool|computer|apply_patch)_call(_output)?$/;
const GEMINI_TOOL_FIELDS = ["functionCall", "function_call", "functionResponse", "function_response"];

const isAboutTools = ({ kind }: MessagePart): boolean => kind === "call" || kind === "result";
export const holdsResults = ({ parts }: Message): boolean => parts.some(({ kind }) => kind === "result");

export function readEntries({ transcript: { wire, messages }, isCut = false }: HistoryToCheck): Entry[] {
  return messages.map((message, position) => ({
    ...(wire === "openai-responses" ? withOtherCalls(message) : message),
    ...foreignReading(message, wire),
    position,
    isOpaque: isOpaque(message, wire, isCut),
  }));
}

function withOtherCalls(item: Message): Message {
  const match = OTHER_CLIENT_CALL.exec(stringIn(item, "type") ?? "");
  if (!match) return item;
  const [at, id] = [{ source: item.source, path: item.path }, stringIn(item, "call_id")];
  if (!match[1])
    return { ...item, parts: [{ ...callPart(at, at, id, ["input"]), name: stringIn(at, "name") ?? match[0] }] };
  return {
    ...item,
    role: "tool",
    parts: [{ ...at, kind: "result", id, ...resultContent(field(at, "output"), false) }],
  };
}

function foreignReading(message: Message, wire: WireId): (Message & { foreignWire: WireId }) | undefined {
  if (message.parts.some(isAboutTools)) return undefined;
  // Gemini takes the roles `tool` and `function`, which alone would make a Chat result.
  if (wire === "gemini" && message.source.at("parts")) return undefined;
  const readings = WIRES.filter((other) => other !== wire).map((foreignWire) => ({
    ...MESSAGE_READERS[foreignWire](message),
    foreignWire,
  }));
  const withTools = readings.findLast(({ parts }) => parts.some(isAboutTools));
  const isUnread = message.parts.length === 0 && message.source.type === "object" && field(message, "role");
  return withTools ?? (isUnread ? readings.find(({ parts }) => parts.some(({ kind }) => kind === "text")) : undefined);
}

function isOpaque(message: Message, wire: WireId, isCut: boolean): boolean {
  const isNull = (name: string): boolean => message.source.at(name)?.type === "null";
  if (message.source.type === "null") return true;
  const hasNullIn = (name: string): boolean =>
    itemsOf(field(message, name)).some(({ source }) => source.type === "null");
  switch (wire) {
    case "anthropic":
      return isNull("content") || hasNullIn("content");
    case "gemini":
      return isNull("parts") || hasNullIn("parts") || message.parts.some(isCutGeminiPart);
    case "openai-chat":
      // SDK objects print `tool_calls=None` beside every text.
      return hasNullIn("tool_calls") || (isNull("tool_calls") && (isCut || message.parts.length === 0));
    case "openai-responses":
      return message.parts.some(isReference) && !/^(?:rs|msg)_/.test(stringIn(message, "id") ?? "");
  }
}

const isReference = (part: MessagePart): boolean => part.kind === "other" && part.type === "item_reference";

const isCutGeminiPart = ({ kind, source }: MessagePart): boolean =>
  kind === "other" &&
  GEMINI_TOOL_FIELDS.some((name) => source.at(name)) &&
  source.members.every(([name, value]) => value.type === "null" || /signature/i.test(name));
