import type { JsonObject } from "@/lib/json/value";
import { RawJson, writeJson } from "@/lib/json/write";
import { dataFrame, fragmentsOf, type Reply, type ResponseWriter } from "../reply";

export const writer: ResponseWriter = { body, frames, refusal };

/** Gemini streams text a few words at a time. */
const FRAGMENTS_PER_FRAME = 6;

function body(reply: Reply): string {
  const parts = partsOf(reply, (text) => (text === "" ? [] : [text]));
  return writeJson(response(reply, parts, true));
}

function frames(reply: Reply): string[] {
  const parts = partsOf(reply, phrasesOf);
  return parts.map((part, index) => dataFrame(response(reply, [part], index === parts.length - 1), "\r\n"));
}

function refusal(message: string): string {
  return writeJson({ error: { code: 400, message, status: "INVALID_ARGUMENT" } });
}

function phrasesOf(text: string): string[] {
  const fragments = fragmentsOf(text);
  const phrases: string[] = [];
  for (let at = 0; at < fragments.length; at += FRAGMENTS_PER_FRAME) {
    phrases.push(fragments.slice(at, at + FRAGMENTS_PER_FRAME).join(""));
  }
  return phrases;
}

function partsOf(reply: Reply, split: (text: string) => string[]): JsonObject[] {
  // A call arrives whole or not at all, and of parallel calls only the first is signed.
  const calls = reply.calls
    .filter(({ cutOff }) => !cutOff)
    .map(({ id, name, argumentsText }, index) => ({
      functionCall: { id, name, args: new RawJson(argumentsText) },
      thoughtSignature: index === 0 ? reply.signature : undefined,
    }));
  const thoughts = split(reply.reasoning).map((text) => ({ text, thought: true }));
  const texts: JsonObject[] = split(reply.text).map((text) => ({ text }));
  if (calls.length > 0) return [...thoughts, ...texts, ...calls];
  const last = texts.pop() ?? { text: "" };
  return [...thoughts, ...texts, { ...last, thoughtSignature: reply.reasoning ? reply.signature : undefined }];
}

function response(reply: Reply, parts: JsonObject[], isLast: boolean): JsonObject {
  const content = { role: "model", parts };
  if (!isLast) return { candidates: [{ content }] };
  const { input, output, reasoning } = reply.usage;
  return {
    candidates: [{ content, finishReason: reply.cutOff ? "MAX_TOKENS" : "STOP" }],
    usageMetadata: {
      promptTokenCount: input,
      candidatesTokenCount: output - reasoning,
      thoughtsTokenCount: reasoning || undefined,
      totalTokenCount: input + output,
    },
    modelVersion: reply.model,
    responseId: reply.id,
  };
}
