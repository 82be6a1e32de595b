import { asArray, asNumber, asObject, asString, type JsonObject } from "@/lib/json/value";
import {
  countParts,
  type HistoryItem,
  isSystemMessage,
  offeredTool,
  openAiToolChoice,
  type PastCall,
  type PastResult,
  type RequestView,
  spoken,
  textOf,
} from "../request-view";

export function readRequest(body: JsonObject): RequestView {
  const messages = asArray(body.messages).map(asObject);
  const definitions = asArray(body.tools).map((tool) => asObject(asObject(tool).function));
  return {
    model: asString(body.model) ?? "",
    stream: body.stream === true,
    system: messages
      .filter(isSystemMessage)
      .map(({ content }) => textOf(content))
      .join("\n"),
    history: readHistory(messages.filter((message) => !isSystemMessage(message))),
    tools: definitions.flatMap((definition) => offeredTool(definition, definition.parameters)),
    toolChoice: openAiToolChoice(body.tool_choice),
    parallelCalls: body.parallel_tool_calls !== false,
    maxTokens: asNumber(body.max_completion_tokens ?? body.max_tokens),
    wantsReasoning: (body.reasoning_effort ?? "none") !== "none",
    wantsUsageFrame: asObject(body.stream_options).include_usage === true,
  };
}

function readHistory(messages: JsonObject[]): HistoryItem[] {
  const history: HistoryItem[] = [];
  for (const message of messages) {
    if (history.at(-1)?.kind === "result" && carriesResultImages(message)) {
      const results = history.slice(history.findLastIndex(({ kind }) => kind !== "result") + 1);
      creditImages(asArray(message.content).map(asObject), results as PastResult[]);
    } else history.push(...readMessage(message));
  }
  return history;
}

/** A tool message cannot hold an image, so a user message after the results does. It is not a new question. */
function carriesResultImages({ role, content }: JsonObject): boolean {
  return role === "user" && countParts(content, "image_url") > 0 && textOf(content).startsWith("Image returned by");
}

/** An image belongs to the result whose id is in the caption before it, or else to the last. */
function creditImages(parts: JsonObject[], results: PastResult[]): void {
  let owner = results.at(-1);
  for (const { type, text } of parts) {
    if (typeof text === "string") owner = results.findLast(({ id }) => id && text.includes(id)) ?? results.at(-1);
    else if (type === "image_url" && owner) owner.images = (owner.images ?? 0) + 1;
  }
}

function readMessage(message: JsonObject): HistoryItem[] {
  const text = textOf(message.content);
  if (message.role === "tool") return [{ kind: "result", id: asString(message.tool_call_id), text, isError: false }];
  return [...spoken(message.role === "user", text), ...asArray(message.tool_calls).map(asObject).map(readCall)];
}

function readCall(call: JsonObject): PastCall {
  const target = asObject(call.function);
  return {
    kind: "call",
    id: asString(call.id),
    name: asString(target.name) ?? "",
    argumentsText: asString(target.arguments) ?? "",
  };
}
