import type { Answer } from "../answers";
import { type Draft, writeDraft } from "../draft";
import type { Pasted } from "../pasted";
import type { Question } from "../question";
import type { Facts } from "../sighting";
import { isOllamaChatUrl, providerOfModel, wireOfUrl } from "../target";
import { asText, ChatMessage, chatCall, chatResult, imagePart, textPart } from "./chat";

/** A whole response of Ollama's own `/api/chat`, or one line of its stream. */
export const isOllamaResponse = (value: Pasted): boolean =>
  value.field("done")?.type === "boolean" && value.field("message")?.field("role") !== undefined;

/** Sent to another endpoint or model, the same signs are faults in a Chat request. */
export function isOllamaQuestion({ body, messages, facts }: Question): boolean {
  if (isOllamaChatUrl(facts.url)) return true;
  if (wireOfUrl(facts.url) || providerOfModel(body?.string("model"))) return false;
  const items = messages?.items ?? [];
  const calls = items.flatMap((message) => message.list("tool_calls"));
  const hasObjectArguments = (call: Pasted): boolean => call.field("function")?.field("arguments")?.type === "object";
  if (!calls.every(hasObjectArguments) || items.some((message) => message.list("content").length > 0)) return false;
  return (
    (body?.field("messages") !== undefined && body.field("options", "keep_alive", "think") !== undefined) ||
    items.some((message) => message.members.has("tool_name") && !message.field("tool_call_id")) ||
    calls.some((call) => !call.field("id", "type") || call.field("function")?.field("index"))
  );
}

/** Ollama needs no ids and Chat does. A call's place in the text gives it one of its own. */
const idOf = (call: Pasted): string => call.string("id") ?? `call_${call.place.span.start}`;
const nameOf = (call: Pasted): Pasted | undefined => call.field("function")?.field("name");

function callsIn(message: Pasted): Draft[] {
  return message.list("tool_calls").map((call) => {
    const given = call.field("function")?.field("arguments");
    return call.type === "object" ? chatCall(call, idOf(call), nameOf(call), given ? asText(given) : "{}") : call;
  });
}

/** A result answers the call with its id, or else the first waiting one with its name, or else the first. */
export function fromOllama(messages: Pasted[]): Draft[] {
  let waiting = new Map<string | undefined, Pasted[]>();
  const answered = new Set<string>();
  const answer = (name: string | undefined): string | undefined => {
    const calls = waiting.get(name) ?? [];
    for (let call = calls.pop(); call; call = calls.pop()) if (!answered.has(idOf(call))) return idOf(call);
    return undefined;
  };
  return messages.flatMap((message) => {
    const role = message.string("role");
    if (role === "assistant") waiting = lastFirstByName(message.list("tool_calls"));
    if (role !== "tool") return role ? fromTurn(message, role) : [message];
    const id = message.string("tool_call_id") ?? answer(message.string("tool_name", "name")) ?? idOf(message);
    answered.add(id);
    const content = message.field("content");
    return [chatResult(message, id, content && asText(content), false)];
  });
}

/** All of them are under `undefined`. */
function lastFirstByName(calls: Pasted[]): Map<string | undefined, Pasted[]> {
  const byName = new Map<string | undefined, Pasted[]>();
  for (const call of calls.toReversed()) {
    for (const name of [undefined, nameOf(call)?.text ?? ""]) {
      if (!byName.has(name)) byName.set(name, []);
      byName.get(name)?.push(call);
    }
  }
  return byName;
}

function fromTurn(message: Pasted, role: string): Draft[] {
  const content = message.field("content");
  const chat = new ChatMessage(message, role);
  if (content?.text) chat.parts.push(textPart(content, content));
  for (const image of message.list("images")) chat.parts.push(imagePart(image, image.string("value") ?? image.text));
  for (const call of callsIn(message)) chat.calls.push(call);
  chat.reasoning = message.string("thinking") ?? "";
  return chat.messages;
}

/** As one Chat response. Ollama says `stop` after calls too. */
export function ollamaAnswer(lines: [Pasted, ...Pasted[]], facts: Facts): Answer {
  const [first] = lines;
  const messages = lines.flatMap((line) => line.field("message") ?? []);
  const joined = (field: string): string => messages.map((message) => message.string(field) ?? "").join("");
  const calls = messages.flatMap(callsIn);
  const message = {
    role: "assistant",
    content: joined("content"),
    reasoning: joined("thinking") || undefined,
    tool_calls: calls.length > 0 ? calls : undefined,
  };
  const ending = calls.length > 0 ? "tool_calls" : "stop";
  const reason = lines.at(-1)?.string("done_reason") === "length" ? "length" : ending;
  const model = first.string("model");
  const text = writeDraft({ model, choices: [{ index: 0, message, finish_reason: reason }] });
  const placeOf: Answer["placeOf"] = () => first.place;
  return { kind: "response", wire: "openai-chat", dialect: "ollama", text, model, provider: "ollama", facts, placeOf };
}
