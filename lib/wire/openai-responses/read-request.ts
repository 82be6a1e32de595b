import { asArray, asNumber, asObject, asString, type JsonObject } from "@/lib/json/value";
import {
  countParts,
  type HistoryItem,
  isSystemMessage,
  offeredTool,
  openAiToolChoice,
  type RequestView,
  spoken,
  textOf,
} from "../request-view";

export function readRequest(body: JsonObject): RequestView {
  const input = typeof body.input === "string" ? [{ role: "user", content: body.input }] : body.input;
  const items = asArray(input).map(asObject);
  const instructions = [body.instructions, ...items.filter(isSystemMessage).map(({ content }) => content)];
  const definitions = asArray(body.tools)
    .map(asObject)
    .filter(({ type }) => type === "function");
  const { effort, summary } = asObject(body.reasoning);
  return {
    model: asString(body.model) ?? "",
    stream: body.stream === true,
    system: instructions.map(textOf).filter(Boolean).join("\n"),
    history: items.filter((item) => !isSystemMessage(item)).flatMap(readItem),
    tools: definitions.flatMap((definition) => offeredTool(definition, definition.parameters)),
    toolChoice: openAiToolChoice(body.tool_choice),
    parallelCalls: body.parallel_tool_calls !== false,
    maxTokens: asNumber(body.max_output_tokens),
    wantsReasoning: (effort ?? summary ?? "none") !== "none",
  };
}

function readItem(item: JsonObject): HistoryItem[] {
  const id = asString(item.call_id);
  if (item.type === "function_call") {
    return [{ kind: "call", id, name: asString(item.name) ?? "", argumentsText: asString(item.arguments) ?? "" }];
  }
  if (item.type === "function_call_output") {
    const images = countParts(item.output, "input_image");
    return [{ kind: "result", id, text: textOf(item.output), isError: false, images }];
  }
  return item.role === undefined ? [] : spoken(item.role === "user", textOf(item.content));
}
