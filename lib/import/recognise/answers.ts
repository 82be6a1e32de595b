import { asObject, asString, type JsonObject, tryParse } from "@/lib/json/value";
import type { WireId } from "@/lib/session/types";
import { frameContent } from "@/lib/wire/frames";
import { writeDraft } from "./draft";
import type { Place } from "./found";
import type { Pasted } from "./pasted";
import { respelled } from "./respell";
import { typeOf } from "./shapes";
import type { Facts, ValueSighting } from "./sighting";

/** What came back, before it is paired with a request. An error body may not show its format. */
export interface Answer {
  kind: "response" | "stream" | "error";
  wire?: WireId;
  /** Set if `text` is a translation. */
  dialect?: "ollama";
  text: string;
  model?: string;
  provider?: string;
  facts: Facts;
  /** An error that is only a string, which any line of a log may have. */
  isDoubtful?: boolean;
  placeOf(frame?: number): Place;
}

/** Strict JSON is passed on as it was written. */
function wireText(value: Pasted, wire: WireId | undefined): string {
  const draft = wire ? respelled(value, wire) : value;
  return draft === value && tryParse(value.source.text) !== undefined ? value.source.text : writeDraft(draft);
}

export function bodyAnswer({ kind, value, wire, facts }: ValueSighting): Answer {
  const text = kind === "error-field" ? writeDraft({ error: value }) : wireText(value, wire);
  const body = asObject(tryParse(text));
  const placeOf = (): Place => value.place;
  if (kind === "response") return { kind, wire, text, ...senderOf(body), facts, placeOf };
  const isDoubtful = typeof body.error === "string" && facts.status === undefined;
  return { kind: "error", wire: wireOfError(body), text, facts, isDoubtful, placeOf };
}

export function wireOfError(body: JsonObject): WireId | undefined {
  const error = asObject(body.error ?? body);
  if (body.type === "error" && body.error) return "anthropic";
  if (typeof error.code === "number" && /^[A-Z_]+$/.test(asString(error.status) ?? "")) return "gemini";
  const parameter = asString(error.param) ?? "";
  if (/^messages\b/.test(parameter)) return "openai-chat";
  return /^input\b/.test(parameter) ? "openai-responses" : undefined;
}

/** What a response or its first event says of who wrote it. */
export function senderOf(body: JsonObject): Pick<Answer, "model" | "provider"> {
  const { model, modelVersion } = asObject(body.response ?? body.message ?? body);
  const isOpenRouters = asString(body.id)?.startsWith("gen-") && body.provider !== undefined;
  const provider = body.x_groq ? "groq" : body.system_fingerprint === "fp_ollama" ? "ollama" : undefined;
  return { model: asString(model ?? modelVersion), provider: isOpenRouters ? "openrouter" : provider };
}

/** Events that were logged one by one, framed again as the stream that they came in. */
export function eventsAnswer(events: [ValueSighting, ...ValueSighting[]]): Answer {
  const [{ wire, facts, value: first }] = events;
  const frames = events.map(({ kind, value }) => {
    const isNamed = (wire === "anthropic" || wire === "openai-responses") && /^[\w.]+$/.test(typeOf(value));
    const data = writeDraft(kind === "error-field" ? { error: value } : respelled(value, wire ?? "openai-chat"));
    return `${isNamed ? `event: ${typeOf(value)}\n` : ""}data: ${data}\n\n`;
  });
  // A client swallows `[DONE]`, so its absence from a log means nothing.
  const isFinished = wire === "openai-chat" && events.some(({ value }) => hasFinishReason(value));
  const placeOf = (frame?: number): Place => {
    if (frame !== undefined) return (events[frame] ?? events.at(-1))?.value.place ?? first.place;
    const { span, pointer } = first.place;
    return { pointer, span: { start: span.start, end: events.at(-1)?.value.place.span.end ?? span.end } };
  };
  const sender = senderOf(asObject(tryParse(frameContent(frames[0] ?? "").data ?? "")));
  return {
    kind: "stream",
    wire,
    text: frames.join("") + (isFinished ? "data: [DONE]\n\n" : ""),
    ...sender,
    facts,
    placeOf,
  };
}

/** Only a piece of a stream has a call with an index and no name. */
export const isDelta = (value: Pasted): boolean =>
  (value.field("function") ? [value] : value.list("tool_calls")).some(
    (call) => call.field("index") && !call.field("function")?.field("name"),
  );

/** The deltas of a Chat stream, or just their calls, printed without the chunks that say how it ended. */
export function deltasAnswer(deltas: Pasted[], origin: Pasted, facts: Facts): Answer {
  const chunks = deltas.map((value) => {
    const delta = value.field("function") ? { tool_calls: [value] } : value;
    return { choices: [{ index: 0, delta }] };
  });
  const ending = { choices: [{ index: 0, delta: {}, finish_reason: "tool_calls" }] };
  const text = [...[...chunks, ending].map(writeDraft), "[DONE]"].map((data) => `data: ${data}\n\n`).join("");
  const placeOf = (frame = 0): Place => (deltas[frame] ?? origin).place;
  return { kind: "stream", wire: "openai-chat", text, facts, placeOf };
}

export const hasFinishReason = (event: Pasted): boolean =>
  event.list("choices", "candidates").some((choice) => choice.string("finish_reason", "finishReason"));
