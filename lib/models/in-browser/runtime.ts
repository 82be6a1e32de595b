import type { JsonObject } from "@/lib/json/value";

/** A loaded model, as llama.cpp's server offers it. Both calls reject with its own words. */
export interface Runtime {
  name: string;
  vocabulary: string[];
  /** The token that the runtime puts before every prompt, if it does. */
  addedOpener?: string;
  /** `/v1/chat/completions`, not streamed. */
  chat(request: JsonObject, signal: AbortSignal): Promise<unknown>;
  /** `/v1/completions`, streamed. */
  complete(request: JsonObject, signal: AbortSignal, onChunk: (chunk: unknown) => void): Promise<void>;
}

/** The request is at fault, and not the runtime. */
export class Refusal extends Error {
  constructor(
    readonly code: "context_length_exceeded" | "template_ignores_tools" | "invalid_request",
    message: string,
  ) {
    super(message);
  }
}
