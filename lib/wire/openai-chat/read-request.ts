import { asArray, asNumber, asObject, asString, type JsonObject } from "@/lib/json/value";
import {
  type HistoryItem,
  isSystemMessage,
  offeredTool,
  openAiToolChoice,
  type PastCall,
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
    history: messages.filter((message) => !isSystemMessage(message)).flatMap(readMessage),
    tools: definitions.flatMap((definition) => offeredTool(definition, definition.parameters)),
    toolChoice: openAiToolChoice(body.tool_choice),
    parallelCalls: body.parallel_tool_calls !== false,
    maxTokens: asNumber(body.max_completion_tokens ?? body.max_tokens),
    wantsReasoning: (body.reasoning_effort ?? "none") !== "none",
    wantsUsageFrame: asObject(body.stream_options).include_usage === true,
  };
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
