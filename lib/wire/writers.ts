import type { WireId } from "@/lib/session/types";
import { anthropicWriter } from "./anthropic/write-request";
import { geminiWriter } from "./gemini/write-request";
import { chatWriter } from "./openai-chat/write-request";
import { responsesWriter } from "./openai-responses/write-request";
import type { RequestWriter } from "./request-writer";

export const WRITERS: Record<WireId, RequestWriter> = {
  "openai-chat": chatWriter,
  "openai-responses": responsesWriter,
  anthropic: anthropicWriter,
  gemini: geminiWriter,
};
