import { Derived, type Draft } from "../draft";
import type { Pasted } from "../pasted";
import { asText, ChatMessage, chatCall, chatResult, contentOf, imagePart, type Translation, textPart } from "./chat";

const ROLES = new Map([
  ["human", "user"],
  ["ai", "assistant"],
  ["system", "system"],
  ["tool", "tool"],
  ["function", "tool"],
  ["chat", "user"],
]);
const CLASS_NAME = /^(Human|AI|System|Tool|Function|Chat)Message(Chunk)?$/;
/** The same calls are in `tool_calls`. */
const CALL_BLOCK = /^(tool_use|tool_call(_chunk)?|invalid_tool_call|function_call|functionCall|input_json_delta)$/;

interface Unpacked {
  message: Pasted;
  fields: Pasted;
  role: string;
  isChunk: boolean;
}

/** Its class is printed, or named in an `lc` dump's `id`, or abbreviated in `type`. */
function unpack(message: Pasted): Unpacked | undefined {
  const fields = message.field("kwargs", "data") ?? message;
  // Providers' SDKs have classes of the same names, and those have a role.
  if (!fields.members.has("content") || (fields.field("role") && !fields.members.has("additional_kwargs")))
    return undefined;
  const dumpedClass = message.field("lc") && message.list("id").at(-1)?.text;
  const name = dumpedClass ?? message.className ?? "";
  const [, kind = message.string("type") ?? "", chunk] =
    CLASS_NAME.exec(name) ?? CLASS_NAME.exec(message.string("type") ?? "") ?? [];
  const role = ROLES.get(kind.toLowerCase());
  return role ? { message, fields, role: fields.string("role") ?? role, isChunk: chunk !== undefined } : undefined;
}

export const langChainRoleOf = (message: Pasted): string | undefined => unpack(message)?.role;
export const isLangChainMessage = (message: Pasted): boolean => unpack(message) !== undefined;

export function fromLangChain(list: Pasted[]): Translation {
  const runs: (Pasted | [Unpacked, ...Unpacked[]])[] = [];
  let model: string | undefined;
  for (const message of list) {
    const next = unpack(message);
    const run = runs.at(-1);
    model = next?.fields.field("response_metadata")?.string("model_name", "model") ?? model;
    if (next && Array.isArray(run) && continues(run[0], next)) run.push(next);
    else if (message.type !== "null") runs.push(next ? [next] : message);
  }
  return { model, messages: runs.flatMap((run) => (Array.isArray(run) ? translate(run) : [plainMessage(run)])) };
}

const continues = (first: Unpacked, next: Unpacked): boolean =>
  first.isChunk && next.isChunk && next.role === "assistant" && first.fields.string("id") === next.fields.string("id");

/** LangChain also takes OpenAI's messages, and pairs such as `("human", "Hi")`. */
function plainMessage(message: Pasted): Draft {
  const [role, content] = message.items;
  return role && content ? new Derived(message, { role: ROLES.get(role.text) ?? role.text, content }) : message;
}

/** One message, or the chunks that one was streamed in. */
function translate(run: [Unpacked, ...Unpacked[]]): Draft[] {
  const [{ message, fields, role }] = run;
  const chat = new ChatMessage(message, role);
  if (run.length > 1)
    addChunks(
      chat,
      message,
      run.map((chunk) => chunk.fields),
    );
  else {
    addContent(chat, fields.field("content"));
    chat.reasoning ||= fields.field("additional_kwargs")?.string("reasoning_content") ?? "";
    for (const call of callsOf(fields)) chat.calls.push(langChainCall(call));
  }
  if (role !== "tool") return chat.messages;
  return [
    chatResult(message, fields.field("tool_call_id"), contentOf(chat.parts), fields.string("status") === "error"),
  ];
}

function addContent(chat: ChatMessage, content: Pasted | undefined): void {
  for (const block of content?.type === "array" ? content.items : content ? [content] : []) {
    const type = block.string("type") ?? "";
    const source = block.field("source") ?? block;
    const image = type === "image" ? source.string("base64", "data", "url") : block.string("image_url");
    if (block.type === "string") chat.parts.push(...(block.text ? [textPart(block, block)] : []));
    else if (type === "thinking" || type === "reasoning") chat.reasoning += block.string("thinking", "reasoning") ?? "";
    else if (type === "text") chat.parts.push(textPart(block, block.field("text") ?? ""));
    else if (image) chat.parts.push(imagePart(block, image, source.string("mime_type", "mimeType", "media_type")));
    else if (!type) chat.parts.push(textPart(block, asText(block)));
    else if (!CALL_BLOCK.test(type)) chat.parts.push(block);
  }
}

/** The provider's own text of a call wins over what LangChain parsed from it. */
function callsOf(fields: Pasted): Pasted[] {
  const extra = fields.field("additional_kwargs");
  const raw = extra?.list("tool_calls").length ? extra.list("tool_calls") : fields.list("tool_call_chunks");
  const parsed = [...fields.list("tool_calls"), ...fields.list("invalid_tool_calls")];
  // A console prints the deeper of the two as `[Object]`.
  const whole = raw.filter((call) => (call.field("function") ?? call).field("name"));
  const rawIds = new Set(whole.map((call) => call.string("id")));
  const calls =
    whole.length >= parsed.length ? whole : [...whole, ...parsed.filter((call) => !rawIds.has(call.string("id")))];
  const older = extra?.field("function_call");
  return calls.length === 0 && older ? [older] : calls.filter((call) => call.type === "object");
}

export function langChainCall(call: Pasted): Draft {
  const named = call.field("function") ?? call;
  const given = named.field("arguments", "args", "parameters");
  return chatCall(call, call.field("id"), named.field("name"), given ? asText(given) : "");
}

function addChunks(chat: ChatMessage, origin: Pasted, chunks: Pasted[]): void {
  const textOf = (chunk: Pasted): string =>
    chunk.string("content") ??
    chunk
      .list("content")
      .map((block) => block.string("text") ?? "")
      .join("");
  const text = chunks.map(textOf).join("");
  if (text) chat.parts.push(textPart(origin, text));
  const calls = new Map<unknown, { first: Pasted; text: string }>();
  for (const piece of chunks.flatMap((chunk) => chunk.list("tool_call_chunks"))) {
    const key = piece.field("index")?.text ?? piece;
    const call = calls.get(key) ?? { first: piece, text: "" };
    call.text += piece.string("args") ?? "";
    calls.set(key, call);
  }
  for (const { first, text } of calls.values())
    chat.calls.push(chatCall(first, first.field("id"), first.field("name"), text));
}
