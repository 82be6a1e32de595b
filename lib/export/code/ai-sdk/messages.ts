import { parseWithinLimit } from "@/lib/json/depth";
import { isObject, type JsonObject } from "@/lib/json/value";
import { RawJson } from "@/lib/json/write";
import type { ResultImage, WireId } from "@/lib/session/types";
import { signatureOf } from "@/lib/wire/gemini/read-message";
import { argumentsObject } from "@/lib/wire/request-writer";
import { type CallPart, type MessagePart, type ResultPart, stringIn } from "@/lib/wire/transcript/message";
import type { Transcript } from "@/lib/wire/transcript/transcript";
import type { Note } from "../kinds";

interface SdkMessage {
  role: string;
  content: JsonObject[];
}

/** A request's history as the AI SDK's `ModelMessage`s, without the system messages that open it. */
export function sdkMessages({ wire, messages, leadCount }: Transcript, note: Note): unknown[] {
  const parts = new PartWriter(wire, note);
  const written: SdkMessage[] = [];
  for (const message of messages.slice(leadCount)) {
    if (message.role === "system") note("A system message in the middle of the history is sent as the user's.");
    let open = message.role === "user" || message.role === "system" ? undefined : written.at(-1);
    for (const part of message.parts) {
      const role = part.kind === "result" ? "tool" : message.role === "assistant" ? "assistant" : "user";
      const content = parts.write(part, role);
      if (!content) continue;
      if (open?.role !== role) {
        open = { role, content: [] };
        written.push(open);
      }
      open.content.push(content);
    }
  }
  return written.map(({ role, content }) => {
    const [only] = content;
    const isPlainText = content.length === 1 && only?.type === "text" && !only.providerOptions;
    return { role, content: isPlainText ? only.text : content };
  });
}

const filePart = ({ mediaType, data }: ResultImage): JsonObject => ({
  type: "file",
  mediaType,
  data: { type: "data", data },
});

class PartWriter {
  private readonly unanswered: { id: string; name: string }[] = [];
  private madeIds = 0;

  constructor(
    private readonly wire: WireId,
    private readonly note: Note,
  ) {}

  write(part: MessagePart, role: string): JsonObject | undefined {
    if (part.kind === "result") return this.result(part);
    if (part.kind === "image") return filePart(part.image);
    const providerOptions = this.signature(part);
    if (part.kind === "text")
      return part.text || role === "user" ? { type: "text", text: part.text, providerOptions } : undefined;
    if (role === "assistant" && part.kind === "reasoning")
      return { type: "reasoning", text: part.text, providerOptions };
    if (role === "assistant" && part.kind === "call" && !part.providerExecuted)
      return { ...this.call(part), providerOptions };
    this.note(`A part of type \`${part.kind === "other" ? part.type : part.kind}\` is left out of the conversation.`);
    return undefined;
  }

  private signature(part: MessagePart): JsonObject | undefined {
    if (part.source.type !== "object") return undefined;
    const thoughtSignature = this.wire === "gemini" && signatureOf(part)?.source.string;
    if (thoughtSignature) return { google: { thoughtSignature } };
    if (part.kind !== "reasoning") return undefined;
    if (this.wire === "anthropic") {
      return { anthropic: { signature: stringIn(part, "signature"), redactedData: stringIn(part, "data") } };
    }
    if (this.wire !== "openai-responses") return undefined;
    return { openai: { itemId: stringIn(part, "id"), reasoningEncryptedContent: stringIn(part, "encrypted_content") } };
  }

  private call(part: CallPart): JsonObject {
    if (!part.id) this.note("Calls without an id are given one, which the AI SDK needs.");
    const id = part.id || `call_${++this.madeIds}`;
    this.unanswered.push({ id, name: part.name });
    return { type: "tool-call", toolCallId: id, toolName: part.name, input: argumentsObject(part, this.note) };
  }

  private result(part: ResultPart): JsonObject | undefined {
    const position = this.unanswered.findIndex(({ id }) => !part.id || id === part.id);
    const [call] = position === -1 ? [] : this.unanswered.splice(position, 1);
    if (call) return { type: "tool-result", toolCallId: call.id, toolName: call.name, output: this.output(part) };
    this.note("A result that answers no call is left out of the conversation.");
    return undefined;
  }

  private output({ text, isError, images }: ResultPart): JsonObject {
    if (images) return { type: "content", value: [...(text ? [{ type: "text", text }] : []), ...images.map(filePart)] };
    // Gemini's results are objects, and the others' are text, which stays as it was typed.
    const isData = this.wire === "gemini" && isObject(parseWithinLimit(text));
    if (isData) return { type: "json", value: new RawJson(text) };
    return { type: isError ? "error-text" : "text", value: text };
  }
}
