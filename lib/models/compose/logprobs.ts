import { asArray, asObject, type JsonObject } from "@/lib/json/value";
import { wantsLogprobs } from "@/lib/session/settings";
import type { NoteChange } from "@/lib/wire/request-writer";
import type { RequestPlan } from "./plan";

/** The likeliest tokens at each step, which usually include the chosen one. */
const CANDIDATES = 5;

/** Asks for each token's probability, in the format's own spelling. */
export function withLogprobs(body: JsonObject, { settings, connection }: RequestPlan, note: NoteChange): JsonObject {
  if (!wantsLogprobs(settings, connection)) return body;
  if (connection.kind === "simulated" || connection.wire === "anthropic") {
    const who = connection.kind === "simulated" ? "the simulated model predicts no tokens" : "this format has none";
    note(`Token probabilities are not asked for: ${who}.`);
    return body;
  }
  if (connection.wire === "gemini") {
    const generationConfig = { ...asObject(body.generationConfig), responseLogprobs: true, logprobs: CANDIDATES };
    return { ...body, generationConfig };
  }
  if (connection.wire === "openai-responses") {
    return { ...body, include: [...asArray(body.include), "message.output_text.logprobs"], top_logprobs: CANDIDATES };
  }
  if (connection.kind === "endpoint" && connection.provider === "llama.cpp" && settings.stream && body.tools) {
    note("Token probabilities are asked for with `n_probs`: llama.cpp refuses `logprobs` in a stream with tools.");
    return { ...body, n_probs: CANDIDATES };
  }
  if (settings.logprobs === undefined) note("`logprobs` is added: it is on by default for a model in this browser.");
  return { ...body, logprobs: true, top_logprobs: CANDIDATES };
}
