import { Derived, type Draft } from "../draft";
import type { Pasted } from "../pasted";
import { typeOf } from "../shapes";
import { asText, ChatMessage, chatCall, chatResult, contentOf, imagePart, textPart } from "./chat";

const UI_PART = /^(step-start|dynamic-tool|tool-.+|data-.+|source-(url|document))$/;
const FAILED_OUTPUT = /^(error-(text|json)|execution-denied)$/;
const DENIED = "The call was denied.";

export function isAiSdkMessage(message: Pasted): boolean {
  const isUiPart = (part: Pasted): boolean =>
    UI_PART.test(typeOf(part)) || (!!typeOf(part) && !!part.field("text", "url"));
  const isModelPart = (part: Pasted): boolean =>
    /^tool-(call|result)$/.test(typeOf(part)) || (typeOf(part) === "image" && part.members.has("image"));
  return (
    message.members.has("toolInvocations") ||
    message.list("parts").some(isUiPart) ||
    message.list("content").some(isModelPart)
  );
}

/** UI messages or model messages. One UI message holds all the steps of a reply. */
export function fromAiSdk(messages: Pasted[]): Draft[] {
  const isKept = withoutProviderRun(messages.flatMap(partsOf));
  return messages.flatMap((message) =>
    stepsOf(message, message.string("role") ?? "user", partsOf(message).filter(isKept)),
  );
}

/** Parts that stand outside any message. */
export const fromAiSdkParts = (origin: Pasted, parts: Pasted[]): Draft[] =>
  stepsOf(origin, "assistant", parts.filter(withoutProviderRun(parts)));

/** Chat has no place for a call that the provider ran, nor for its result, which may come in a later message. */
function withoutProviderRun(parts: Pasted[]): (part: Pasted) => boolean {
  const ids = new Set(parts.filter((part) => part.isTrue("providerExecuted")).map((part) => part.string("toolCallId")));
  return (part) => !part.field("toolCallId") || !ids.has(part.string("toolCallId"));
}

function partsOf(message: Pasted): Pasted[] {
  const content = message.field("content");
  return message.field("parts")?.items ?? (content?.type === "array" ? content.items : olderParts(message));
}

/** Before `parts`, a message had its calls in one list and then the text that followed their results. */
function olderParts(message: Pasted): Pasted[] {
  const content = message.field("content");
  const invocations = message.list("toolInvocations");
  const text = content && (content.text || invocations.length === 0) ? [content] : [];
  const areAnswered = invocations.every((invocation) => invocation.members.has("result"));
  return [
    ...(areAnswered ? [...invocations, ...text] : [...text, ...invocations]),
    ...message.list("experimental_attachments"),
  ];
}

function stepsOf(origin: Pasted, role: string, parts: Pasted[]): Draft[] {
  const marksSteps = parts.some((part) => typeOf(part) === "step-start");
  let step = new ChatMessage(origin, role);
  let stepNumber: string | undefined;
  const steps = [step];
  for (const part of parts) {
    const number = (part.field("toolInvocation") ?? part).field("step")?.text;
    const followsResults = step.results.length > 0 && (part.type === "string" || typeOf(part) === "text");
    const isUnmarkedStep = followsResults || (step.calls.length > 0 && number !== undefined && number !== stepNumber);
    if (typeOf(part) === "step-start" || (role === "assistant" && !marksSteps && isUnmarkedStep)) {
      step = new ChatMessage(origin, role);
      steps.push(step);
    }
    stepNumber = number ?? stepNumber;
    addPart(step, part);
  }
  return steps.flatMap(({ messages }) => messages);
}

function addPart(step: ChatMessage, part: Pasted): void {
  const type = typeOf(part);
  const invocation = part.field("toolInvocation") ?? part;
  if (type === "reasoning") step.reasoning += part.string("text", "reasoning") ?? "";
  else if (type === "tool-result" && !part.field("state")) step.results.push(modelResult(part));
  else if (invocation.field("toolCallId", "toolName") && !type.startsWith("tool-approval")) addCall(step, invocation);
  else step.parts.push(...contentPart(part));
}

function addCall(step: ChatMessage, part: Pasted): void {
  const id = part.field("toolCallId");
  const input = part.field("input", "args", "rawInput");
  const name = part.field("toolName") ?? typeOf(part).replace(/^tool-/, "");
  const isArriving = /^(input-streaming|partial-call)$/.test(part.string("state") ?? "");
  step.calls.push(chatCall(part, id, name, input ? asText(input) : isArriving ? "" : "{}"));

  const state = part.string("state");
  const approval = part.field("approval");
  const output = part.members.get("output") ?? part.members.get("result");
  if (state === "output-error") step.results.push(chatResult(part, id, part.field("errorText"), true));
  else if (state === "output-denied" || approval?.field("approved")?.text === "false") {
    step.results.push(chatResult(part, id, approval?.field("reason") ?? DENIED, true));
  } else if (state === "output-available" || state === "result" || (!state && output)) {
    step.results.push(chatResult(part, id, output && asText(output), false));
  }
}

function modelResult(part: Pasted): Draft {
  const output = part.field("output");
  const type = output ? typeOf(output) : "";
  const isTagged = /^(text|json|content)$/.test(type) || FAILED_OUTPUT.test(type);
  const value = isTagged ? (output?.members.get("value") ?? output?.field("reason")) : (output ?? part.field("result"));
  const text = value ? asText(value) : type === "execution-denied" ? DENIED : "";
  const content = type === "content" && value ? contentOf(value.items.flatMap(contentPart)) : text;
  return chatResult(part, part.field("toolCallId"), content, FAILED_OUTPUT.test(type) || part.isTrue("isError"));
}

/** Parts that are only for the page, such as sources and data, never reach a model. */
function contentPart(part: Pasted): Draft[] {
  if (part.type === "string") return [textPart(part, part)];
  const type = typeOf(part);
  if (type === "text") return [textPart(part, part.field("text") ?? "")];
  const holder = part.field("image", "url", "data");
  const data = holder?.source.string ?? holder?.string("url", "data");
  if (data === undefined || /^(data|source)-/.test(type)) return [];
  const mediaType = part.string("mediaType", "mimeType", "contentType");
  if (type.startsWith("image") || mediaType?.startsWith("image")) return [imagePart(part, data, mediaType)];
  return [new Derived(part, { type: "file", file: { filename: part.field("filename", "name"), file_data: data } })];
}
