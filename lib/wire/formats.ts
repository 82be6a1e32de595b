import type { WireId } from "@/lib/session/types";

export const WIRE_NAMES: Record<WireId, string> = {
  "openai-chat": "OpenAI Chat",
  "openai-responses": "OpenAI Responses",
  anthropic: "Anthropic Messages",
  gemini: "Gemini",
};
