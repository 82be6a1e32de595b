import { asArray, asNumber, asObject, asString, isObject, type JsonObject } from "@/lib/json/value";
import { writeJson } from "@/lib/json/write";
import {
  type HistoryItem,
  offeredTool,
  type PastResult,
  type RequestView,
  spoken,
  type ToolChoiceView,
  textOf,
} from "../request-view";

export function readRequest(body: JsonObject, url: URL): RequestView {
  const [, model = "", method] = /\/models\/(.+):(\w+)$/.exec(url.pathname) ?? [];
  const config = asObject(body.generationConfig);
  const definitions = asArray(body.tools)
    .flatMap((tool) => asArray(asObject(tool).functionDeclarations))
    .map(asObject);
  return {
    model,
    stream: method === "streamGenerateContent",
    system: textOf(asObject(body.systemInstruction).parts),
    history: asArray(body.contents).map(asObject).flatMap(readContent),
    tools: definitions.flatMap((tool) => offeredTool(tool, tool.parametersJsonSchema ?? tool.parameters)),
    toolChoice: readToolChoice(asObject(asObject(body.toolConfig).functionCallingConfig)),
    parallelCalls: true,
    maxTokens: asNumber(config.maxOutputTokens),
    wantsReasoning: wantsThoughts(asObject(config.thinkingConfig)),
  };
}

function wantsThoughts({ includeThoughts, thinkingBudget, thinkingLevel }: JsonObject): boolean {
  if (thinkingBudget === 0 || includeThoughts === false) return false;
  return (includeThoughts ?? thinkingBudget ?? thinkingLevel) !== undefined;
}

function readToolChoice({ mode, allowedFunctionNames }: JsonObject): ToolChoiceView {
  if (mode === "NONE") return { mode: "none" };
  const names = asArray(allowedFunctionNames).flatMap((name) => asString(name) ?? []);
  return { mode: mode === "ANY" ? "required" : "auto", names: names.length > 0 ? names : undefined };
}

function readContent(content: JsonObject): HistoryItem[] {
  const parts = asArray(content.parts)
    .map(asObject)
    .filter(({ thought }) => thought !== true);
  const isUser = content.role !== "model";
  const said = spoken(isUser, textOf(parts));
  const callsOrResults = parts.flatMap(readPart);
  return isUser ? [...callsOrResults, ...said] : [...said, ...callsOrResults];
}

function readPart({ functionCall: call, functionResponse: result }: JsonObject): HistoryItem[] {
  if (isObject(result)) return [readResult(result)];
  if (!isObject(call)) return [];
  return [
    { kind: "call", id: asString(call.id), name: asString(call.name) ?? "", argumentsText: writeJson(call.args ?? {}) },
  ];
}

function readResult({ id, name, response, parts }: JsonObject): PastResult {
  const fields = asObject(response);
  const isError = Boolean(fields.error);
  const isWrapped = "output" in fields && Object.keys(fields).length === 1;
  const success = isWrapped ? fields.output : fields;
  const value = isError ? fields.error : success;
  const text = asString(value) ?? writeJson(value);
  const images = asArray(parts).filter((part) => asObject(part).inlineData).length;
  return { kind: "result", id: asString(id), name: asString(name), text, isError, images };
}
