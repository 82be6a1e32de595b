import type { WireId } from "@/lib/session/types";

export const WIRE_NAMES: Record<WireId, string> = {
  "openai-chat": "OpenAI Chat",
  "openai-responses": "OpenAI Responses",
  anthropic: "Anthropic Messages",
  gemini: "Gemini",
};

/** Where a request keeps the conversation. */
export const HISTORY_FIELDS: Record<WireId, string> = {
  "openai-chat": "messages",
  "openai-responses": "input",
  anthropic: "messages",
  gemini: "contents",
};
