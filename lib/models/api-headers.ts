import type { WireId } from "@/lib/session/types";

/** Where each format takes its key, and what goes before it. */
export const KEY_HEADERS: Record<WireId, [name: string, scheme: string]> = {
  "openai-chat": ["authorization", "Bearer "],
  "openai-responses": ["authorization", "Bearer "],
  anthropic: ["x-api-key", ""],
  gemini: ["x-goog-api-key", ""],
};

/** The one that the page speaks. */
export const ANTHROPIC_VERSION = "2023-06-01";
