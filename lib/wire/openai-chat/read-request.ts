import { asArray, asNumber, asObject, asString, type JsonObject } from "@/lib/json/value";
import {
  countParts,
  type HistoryItem,
  isSystemMessage,
  offeredTool,
  openAiToolChoice,
  type PastCall,
  type RequestView,
  spoken,
  textOf,
} from "../request-view";
import { CAPTION_START, imageCaption } from "./image-caption";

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
    if (history.at(-1)?.kind === "result" && carriesResultImages(message)) creditImages(message, history);
    else history.push(...readMessage(message));
  }
  return history;
}

/** Such a message is not a new question. */
function carriesResultImages({ role, content }: JsonObject): boolean {
  return role === "user" && countParts(content, "image_url") > 0 && textOf(content).startsWith(CAPTION_START);
}

/** A caption names only the tool. Among its results, one that has no text is the likeliest owner. */
function creditImages({ content }: JsonObject, history: HistoryItem[]): void {
  const callsEnd = history.findLastIndex(({ kind }) => kind !== "result") + 1;
  const results = history.slice(callsEnd).filter((item) => item.kind === "result");
  const calls = history.slice(Math.max(0, callsEnd - results.length), callsEnd).filter((item) => item.kind === "call");
  const names = new Map(calls.map(({ id, name }) => [id, name]));
  let caption = "";
  for (const part of asArray(content).map(asObject)) {
    caption = asString(part.text) ?? caption;
    if (part.type !== "image_url") continue;
    const named = results.filter(({ id }) => caption === imageCaption(names.get(id) ?? ""));
    const owner = named.find(({ text, images }) => !text && !images) ?? named.at(-1) ?? results.at(-1);
    if (owner) owner.images = (owner.images ?? 0) + 1;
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
