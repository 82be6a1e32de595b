import { asArray, asNumber, asObject, asString, type JsonObject } from "@/lib/json/value";
import { writeJson } from "@/lib/json/write";
import {
  countParts,
  type HistoryItem,
  offeredTool,
  type RequestView,
  spoken,
  type ToolChoiceView,
  textOf,
} from "../request-view";

export function readRequest(body: JsonObject): RequestView {
  const choice = asObject(body.tool_choice);
  const definitions = asArray(body.tools)
    .map(asObject)
    .filter(({ type }) => (type ?? "custom") === "custom");
  return {
    model: asString(body.model) ?? "",
    stream: body.stream === true,
    system: textOf(body.system),
    history: asArray(body.messages).map(asObject).flatMap(readMessage),
    tools: definitions.flatMap((definition) => offeredTool(definition, definition.input_schema)),
    toolChoice: readToolChoice(choice),
    parallelCalls: choice.disable_parallel_tool_use !== true,
    maxTokens: asNumber(body.max_tokens),
    wantsReasoning: (asObject(body.thinking).type ?? "disabled") !== "disabled",
  };
}

function readToolChoice({ type, name }: JsonObject): ToolChoiceView {
  if (type === "tool") return { mode: "required", names: [asString(name) ?? ""] };
  if (type === "any") return { mode: "required" };
  return { mode: type === "none" ? "none" : "auto" };
}

function readMessage({ role, content }: JsonObject): HistoryItem[] {
  const said = spoken(role === "user", textOf(content));
  const callsOrResults = asArray(content).map(asObject).flatMap(readBlock);
  // A user's text follows the results that share its message; a model's text leads up to its calls.
  return role === "user" ? [...callsOrResults, ...said] : [...said, ...callsOrResults];
}

function readBlock(block: JsonObject): HistoryItem[] {
  if (block.type === "tool_use") {
    return [
      { kind: "call", id: asString(block.id), name: asString(block.name) ?? "", argumentsText: writeJson(block.input) },
    ];
  }
  if (block.type !== "tool_result") return [];
  const isError = block.is_error === true || block.status === "failed";
  const images = countParts(block.content, "image");
  return [{ kind: "result", id: asString(block.tool_use_id), text: textOf(block.content), isError, images }];
}
