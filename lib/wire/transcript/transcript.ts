import type { JsonSource } from "@/lib/json/source";
import type { WireId } from "@/lib/session/types";
import { readMessage as readAnthropic } from "../anthropic/read-message";
import { HISTORY_FIELDS } from "../formats";
import { readMessage as readGemini } from "../gemini/read-message";
import { readMessage as readChat } from "../openai-chat/read-message";
import { readMessage as readResponses } from "../openai-responses/read-message";
import { field, itemsOf, joinedText, type Located, type Message, plainPart, rootOf, stringIn } from "./message";

/** A request as it stands, faults included, with the place of everything in it. */
export interface Transcript {
  wire: WireId;
  body: JsonSource;
  /** From the request's own field, and from the system messages that open its history. */
  system: string;
  messages: Message[];
  /** How many of the messages are those system messages. */
  leadCount: number;
  /** The definitions of functions. Undefined if the request has no field for tools. */
  tools?: Located[];
  /** The provider's own tools, such as web search. */
  builtInTools: Located[];
}

export const MESSAGE_READERS: Record<WireId, (message: Located) => Message> = {
  "openai-chat": readChat,
  "openai-responses": readResponses,
  anthropic: readAnthropic,
  gemini: readGemini,
};

/** It takes anything in any field, and never throws. */
export function readTranscript(wire: WireId, body: JsonSource): Transcript {
  const root = rootOf(body);
  const messages = itemsOf(field(root, HISTORY_FIELDS[wire])).map(MESSAGE_READERS[wire]);
  const firstTurn = messages.findIndex(({ role }) => role !== "system");
  const leadCount = firstTurn === -1 ? messages.length : firstTurn;
  const settings = field(root, "config") ?? root;
  const stated = field(settings, "system", "instructions", "systemInstruction", "system_instruction");
  const systemParts = [
    ...itemsOf((stated && field(stated, "parts")) ?? stated).map(plainPart),
    ...messages.slice(0, leadCount).flatMap(({ parts }) => parts),
  ];
  const list = field(settings, "tools", "functions");
  const entries = itemsOf(list).flatMap((tool) => {
    const declarations = field(tool, "functionDeclarations", "function_declarations");
    return declarations ? itemsOf(declarations) : [tool];
  });
  return {
    wire,
    body,
    system: joinedText(systemParts),
    messages,
    leadCount,
    tools: list && entries.filter(isFunction),
    builtInTools: entries.filter((tool) => !isFunction(tool)),
  };
}

function isFunction(tool: Located): boolean {
  const type = stringIn(tool, "type");
  if (type === "custom") return field(tool, "input_schema") !== undefined;
  return type ? type === "function" : field(tool, "name", "function", "description", "parameters") !== undefined;
}
