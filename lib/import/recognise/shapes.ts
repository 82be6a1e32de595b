import type { WireId } from "@/lib/session/types";
import { SCHEMA_FIELDS } from "@/lib/wire/tool-definition";
import { isSchema } from "./bare-schema";
import type { Pasted } from "./pasted";
import { isLangChainMessage } from "./translate/langchain";

const ANTHROPIC_EVENT = /^(message_(start|delta|stop)|content_block_(start|delta|stop)|ping)$/;
const RESPONSES_ITEM = /^(\w+_call(_output)?|item_reference|mcp_(list_tools|approval_re\w+))$/;
const TOOL_PART = /^((server_|mcp_)?tool_use|tool_result|tool[-_]call|invalid_tool_call|tool-result)$/;
const LONE_TOOL_FIELDS = new Set(["name", "description", "type", "title", "strict", "annotations"]);

export const typeOf = (value: Pasted): string => value.string("type") ?? "";

/** The format of which this is a streamed event. Gemini's events look like its responses. */
export function wireOfEvent(value: Pasted): WireId | undefined {
  if (ANTHROPIC_EVENT.test(typeOf(value))) return "anthropic";
  if (typeOf(value).startsWith("response.")) return "openai-responses";
  const choices = value.list("choices");
  if (choices.some((choice) => choice.field("message") && !choice.field("delta"))) return undefined;
  const isChunk = choices.some((choice) => choice.field("delta") && !choice.field("message"));
  return isChunk || value.string("object") === "chat.completion.chunk" ? "openai-chat" : undefined;
}

export function wireOfResponse(value: Pasted): WireId | undefined {
  if (value.members.has("choices") && (value.field("model", "usage", "object") || value.list("choices").some(isChoice)))
    return "openai-chat";
  if (value.field("promptFeedback", "prompt_feedback", "usageMetadata", "modelVersion")) return "gemini";
  if (value.list("candidates").some((one) => one.field("content", "finishReason", "finish_reason"))) return "gemini";
  if (value.string("object") === "response") return "openai-responses";
  if (value.list("output").some((item) => typeOf(item) === "message" || isResponsesItem(item))) {
    return value.field("role") || typeOf(value) ? undefined : "openai-responses";
  }
  const hasStop = value.members.has("stop_reason") || value.members.has("stopReason");
  return hasStop && value.members.has("content") ? "anthropic" : undefined;
}

const isChoice = (value: Pasted): boolean => value.field("message")?.type === "object";

/** The field that holds a request's history. A logger may have left its value out. */
export function historyFieldOf(value: Pasted): string | undefined {
  const hasSettings = value.field("model", "tools", "generationConfig", "generation_config") !== undefined;
  const isHistory = (name: string): boolean => {
    const history = value.members.get(name);
    if (!history) return false;
    if (history.items.some(isMessage)) return true;
    if (name === "contents" && (history.field("parts") || history.items.some((item) => item.field("parts"))))
      return true;
    // A log record may keep a whole request under `input`.
    return hasSettings && history.type !== "object" && !(history.type === "string" && /^\s*[[{]/.test(history.text));
  };
  return ["messages", "contents", "input"].find(isHistory);
}

export function isResponsesItem(value: Pasted): boolean {
  if (typeOf(value) === "reasoning") return value.members.has("summary") || value.members.has("encrypted_content");
  return RESPONSES_ITEM.test(typeOf(value)) && !TOOL_PART.test(typeOf(value));
}

export function isMessage(value: Pasted): boolean {
  if (value.type !== "object") return false;
  const fields = ["content", "parts", "tool_calls", "toolCalls", "function_call", "tool_call_id"];
  const hasRole = value.string("role") !== undefined && fields.some((name) => value.members.has(name));
  const hasCalls = value.list("tool_calls").some((call) => call.field("index"));
  return (
    hasRole || hasCalls || isResponsesItem(value) || isLangChainMessage(value) || value.list("parts").some(isGeminiPart)
  );
}

const isGeminiPart = (part: Pasted): boolean => !typeOf(part) && (isToolPart(part) || part.field("text") !== undefined);

/** A call or a result that stands outside any message. */
export function isToolPart(value: Pasted): boolean {
  if (TOOL_PART.test(typeOf(value)) || value.field("function")?.members.has("arguments")) return true;
  if (value.field("toolCallId") && /^(tool-|dynamic-tool$)/.test(typeOf(value))) return true;
  return (
    value.field("functionCall", "function_call", "functionResponse", "function_response")?.field("name") !== undefined
  );
}

/** A name and arguments in no provider's envelope, as a model writes them in its text. */
export function isBareCall(value: Pasted): boolean {
  return value.string("name") !== undefined && value.field("arguments", "args", "parameters") !== undefined;
}

export const declarationsOf = (value: Pasted): Pasted | undefined =>
  value.field("functionDeclarations", "function_declarations");

export function isTool(value: Pasted): boolean {
  if (declarationsOf(value)) return true;
  const wrapped = value.field("function");
  if (wrapped?.type === "object") return typeOf(value) === "function" || isTool(wrapped);
  if (!value.members.has("name")) return false;
  const parameters = value.field("parameters");
  const hasDescription = value.members.has("description");
  if (parameters) return hasDescription || isMeantAsSchema(parameters);
  if (value.field(...SCHEMA_FIELDS)) return true;
  return (
    (hasDescription || value.members.size === 1) &&
    [...value.members].every(([key, member]) => LONE_TOOL_FIELDS.has(key) || isSchema(member.source))
  );
}

/** A call that a model wrote has `parameters` too: an object of arguments, or now and then a string that holds some. */
function isMeantAsSchema(parameters: Pasted): boolean {
  const { data } = parameters;
  if (data.type !== "object" || (data !== parameters && data.members.size === 0)) return true;
  const onlyRequires = data.members.size === 1 && data.field("required")?.type === "array";
  return onlyRequires || isSchema(data.source) || typeOf(data) === "dict";
}

/** The body of an error, in the envelopes that have no `error` field. */
export function isFlatError(value: Pasted): boolean {
  if (value.field("detail")) return value.members.size === 1 || value.field("status", "title") !== undefined;
  if (!value.field("message")) return false;
  const isNamedError = /error$/i.test(typeOf(value)) || value.string("object") === "error";
  const isGoogles = value.field("code")?.type === "number" && /^[A-Z_]+$/.test(value.string("status") ?? "");
  return isNamedError || isGoogles || value.members.has("param");
}
