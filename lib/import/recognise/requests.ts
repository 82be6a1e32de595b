import { MAX_TOOLS, TOO_MANY_TOOLS } from "@/lib/session/limits";
import type { WireId } from "@/lib/session/types";
import { HISTORY_FIELDS } from "@/lib/wire/formats";
import { isGeminiDialect } from "@/lib/wire/gemini/schema-dialect";
import { UnreadablePaste } from "../text/paste";
import { labelOfBareSchema } from "./bare-schema";
import { bodyOf, Derived, type Draft } from "./draft";
import type { FoundRequest, Place } from "./found";
import type { Pasted } from "./pasted";
import { type Gathered, hasHistory, type Question } from "./question";
import { chatOrAnthropic, type RequestSigns, wireOfList, wireOfTool } from "./request-wire";
import { respelled } from "./respell";
import { declarationsOf, historyFieldOf, typeOf } from "./shapes";
import { wireOfUrl } from "./target";
import { fromAiSdk, fromAiSdkParts, isAiSdkMessage } from "./translate/ai-sdk";
import { chatTool, chatToolAsWritten, type Translation } from "./translate/chat";
import { fromLangChain, isLangChainMessage, langChainCall } from "./translate/langchain";
import { fromOllama, isOllamaQuestion } from "./translate/ollama";
import { fromOtelMessage, isOtelMessage } from "./translate/otel-messages";

/** Whose record a request was made from, if not from a provider's. */
export type Dialect = "ai-sdk" | "langchain" | "otel" | "mcp" | "ollama" | "model-text" | "neutral";

export interface Asked {
  request: FoundRequest;
  dialect?: Dialect;
  model?: string;
  provider?: string;
}

type Hints = Pick<RequestSigns, "answeredIn" | "provider">;

const SENT_FIELDS = ["model", "max_tokens", "anthropic_version", "contents"];

export function readQuestion(question: Question, hints: Hints): Asked {
  const { origin, body, parts, tools } = question;
  if ((tools?.items.length ?? 0) > MAX_TOOLS) throw new UnreadablePaste(TOO_MANY_TOOLS);
  if (tools && !hasHistory(question)) return readTools(tools, origin);
  refuseConverse(question);
  const foreign = parts ? translateParts(parts, origin) : translateMessages(question);
  if (!foreign) return readWireRequest(question, hints);
  const system = body?.field("system", "instructions");
  const translation = {
    messages: [...(system ? [new Derived(system, { role: "system", content: system })] : []), ...foreign.messages],
    // The AI SDK keeps tools by name, with schemas that only its own process can read.
    tools: tools?.items.length ? tools.items.map(chatTool) : undefined,
    model: body?.string("model") ?? body?.field("model")?.string("modelId") ?? foreign.model,
    provider: foreign.provider,
  };
  return translated(foreign.dialect, translation, () => origin.place);
}

export function translated(dialect: Dialect, translation: Translation, whole: () => Place): Asked {
  const { messages, tools, model, provider } = translation;
  const holds = messages.length > 0 ? "conversation" : "tools";
  const draft = { model, messages: messages.length > 0 ? messages : undefined, tools };
  return {
    request: { wire: "openai-chat", holds, isTranslated: true, ...bodyOf(draft, whole) },
    dialect,
    model,
    provider,
  };
}

function translateMessages(question: Question): (Translation & { dialect: Dialect }) | undefined {
  const messages = question.messages?.items ?? [];
  if (messages.some(isLangChainMessage)) return { dialect: "langchain", ...fromLangChain(messages) };
  if (messages.some(isOtelMessage)) return { dialect: "otel", messages: messages.flatMap(fromOtelMessage) };
  if (messages.some(isAiSdkMessage)) return { dialect: "ai-sdk", messages: fromAiSdk(messages) };
  if (!isOllamaQuestion(question)) return undefined;
  return { dialect: "ollama", provider: "ollama", messages: fromOllama(messages) };
}

function translateParts(parts: Pasted[], origin: Pasted): (Translation & { dialect: Dialect }) | undefined {
  if (origin.field("toolCallId")) return { dialect: "ai-sdk", messages: fromAiSdkParts(origin, parts) };
  if (!origin.field("name") || typeOf(origin).endsWith("tool_use")) return undefined;
  const message = new Derived(origin, { role: "assistant", content: null, tool_calls: parts.map(langChainCall) });
  return { dialect: typeOf(origin) && origin.field("args") ? "langchain" : "neutral", messages: [message] };
}

/** It has `messages` too, and would be read as a request without calls. */
function refuseConverse({ body, messages }: Question): void {
  const hasToolBlocks = messages?.items.some((one) =>
    one.list("content").some((block) => block.field("toolUse", "toolResult")),
  );
  if (!hasToolBlocks && !body?.field("toolConfig")?.field("tools")) return;
  throw new UnreadablePaste(
    "This is in the format of Amazon Bedrock's Converse API, which is not read. The formats are OpenAI Chat, OpenAI Responses, Anthropic Messages and Gemini.",
  );
}

function readWireRequest(question: Question, hints: Hints): Asked {
  const { origin, body, messages, parts, tools, facts } = question;
  const whole = (): Place => origin.place;
  if (body) {
    const wire = wireOfBody(body, question, hints);
    const isSent = facts.url !== undefined || body.field(...SENT_FIELDS) !== undefined;
    const isListOnly = !isSent && historyFieldOf(body) !== HISTORY_FIELDS[wire];
    const asIs =
      wire === "openai-chat" && facts.url === undefined && isInCamelCase(body) ? respelled(body, wire) : body;
    const draft = isListOnly ? { [HISTORY_FIELDS[wire]]: messages?.list, tools: tools?.list } : asIs;
    return {
      request: { wire, holds: isSent ? "request" : "conversation", isTranslated: false, ...bodyOf(draft, whole) },
      model: body.string("model"),
      provider: body.field("anthropic_version") ? "anthropic" : undefined,
    };
  }
  const signs = { messages: messages?.items ?? [], tools: tools?.items ?? [], ...hints };
  const wire = parts ? wireOfPart(origin) : wireOfList(signs);
  const needsRespelling = wire === "openai-chat" && signs.messages.some(isInCamelCase);
  const history = needsRespelling
    ? signs.messages.map((message) => respelled(message, wire))
    : messages && asDraft(messages);
  const draft = {
    [HISTORY_FIELDS[wire]]: parts ? messagesAround(parts, wire) : history,
    tools: tools && toolsIn(wire, tools),
  };
  return { request: { wire, holds: "conversation", isTranslated: false, ...bodyOf(draft, whole) } };
}

function wireOfBody(body: Pasted, { messages, tools, facts }: Question, hints: Hints): WireId {
  const field = historyFieldOf(body);
  const signs = { body, messages: messages?.items ?? [], tools: tools?.items ?? [], ...hints };
  const byField = field === "contents" ? "gemini" : field === "input" ? "openai-responses" : undefined;
  return wireOfUrl(facts.url) ?? byField ?? (body.field(...SENT_FIELDS) ? chatOrAnthropic(signs) : wireOfList(signs));
}

/** As Mistral's and OpenRouter's TypeScript SDKs take it. */
const isInCamelCase = (value: Pasted): boolean =>
  value.field("toolCalls", "toolCallId", "toolChoice", "maxTokens") !== undefined ||
  value.list("messages").some(isInCamelCase);

const asDraft = ({ list, items }: Gathered): Draft => list ?? items;

function wireOfPart(part: Pasted): WireId {
  if (part.field("function")) return "openai-chat";
  return typeOf(part) ? "anthropic" : "gemini";
}

/** Calls in a message of the model, and results in one of the user. */
function messagesAround(parts: Pasted[], wire: WireId): Draft[] {
  const groups: { isResult: boolean; parts: [Pasted, ...Pasted[]] }[] = [];
  for (const part of parts) {
    const isResult =
      typeOf(part) === "tool_result" || part.field("functionResponse", "function_response") !== undefined;
    const last = groups.at(-1);
    if (last?.isResult === isResult) last.parts.push(part);
    else groups.push({ isResult, parts: [part] });
  }
  const key = wire === "gemini" ? "parts" : wire === "anthropic" ? "content" : "tool_calls";
  const modelsRole = wire === "gemini" ? "model" : "assistant";
  return groups.map(
    (group) => new Derived(group.parts[0], { role: group.isResult ? "user" : modelsRole, [key]: group.parts }),
  );
}

function readTools(tools: Gathered, origin: Pasted): Asked {
  const whole = (): Place => origin.place;
  const inGeminiDialect = tools.items.some((tool) => {
    const schema = tool.field("parameters");
    return schema && isGeminiDialect(schema.source);
  });
  const wire = tools.items.map(wireOfTool).find(Boolean) ?? (inGeminiDialect ? "gemini" : undefined);
  if (!wire) return translated("neutral", { messages: [], tools: tools.items.map(neutralTool) }, whole);
  return { request: { wire, holds: "tools", isTranslated: false, ...bodyOf({ tools: toolsIn(wire, tools) }, whole) } };
}

/** Tools whose shape names no format are put in the one that is needed. */
function toolsIn(wire: WireId, tools: Gathered): Draft {
  if (wire === "gemini" && !tools.items.some(declarationsOf)) return [{ functionDeclarations: asDraft(tools) }];
  return wire === "openai-chat" && !tools.items.some(wireOfTool) ? tools.items.map(neutralTool) : asDraft(tools);
}

function neutralTool(tool: Pasted): Draft {
  const label = labelOfBareSchema(tool.source);
  if (!label) return chatToolAsWritten(tool);
  const description = tool.field("description") ?? label.description;
  return new Derived(tool, { type: "function", function: { ...label, description, parameters: tool } });
}
