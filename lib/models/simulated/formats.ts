import type { JsonObject } from "@/lib/json/value";
import type { WireId } from "@/lib/session/types";
import { readRequest as readAnthropic } from "@/lib/wire/anthropic/read-request";
import { writer as anthropicWriter } from "@/lib/wire/anthropic/write-response";
import { readRequest as readGemini } from "@/lib/wire/gemini/read-request";
import { writer as geminiWriter } from "@/lib/wire/gemini/write-response";
import { readRequest as readChat } from "@/lib/wire/openai-chat/read-request";
import { writer as chatWriter } from "@/lib/wire/openai-chat/write-response";
import { readRequest as readResponses } from "@/lib/wire/openai-responses/read-request";
import { writer as responsesWriter } from "@/lib/wire/openai-responses/write-response";
import type { ResponseWriter } from "@/lib/wire/reply";
import type { RequestView } from "@/lib/wire/request-view";
import type { Carrier } from "./faults/commit";

interface ServedFormat {
  read(body: JsonObject, url: URL): RequestView;
  writer: ResponseWriter;
  carrier: { streamed: Carrier; whole: Carrier };
}

const AS_TEXT = { streamed: "text", whole: "text" } as const;

/** The server's side of each format, kept apart from the client's so that the page does not load it at first. */
export const SERVED_FORMATS: Record<WireId, ServedFormat> = {
  "openai-chat": { read: readChat, writer: chatWriter, carrier: AS_TEXT },
  "openai-responses": { read: readResponses, writer: responsesWriter, carrier: AS_TEXT },
  anthropic: {
    read: readAnthropic,
    writer: anthropicWriter,
    carrier: { streamed: "optional-text", whole: "object" },
  },
  gemini: {
    read: readGemini,
    writer: geminiWriter,
    carrier: { streamed: "object", whole: "object" },
  },
};
