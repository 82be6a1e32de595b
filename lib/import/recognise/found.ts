import type { JsonEdit } from "@/lib/json/edit-types";
import type { JsonPath, JsonSource } from "@/lib/json/source";
import type { Span } from "@/lib/json/span";
import type { Target } from "@/lib/rules/target";
import type { WireId } from "@/lib/session/types";
import type { Paste } from "../text/paste";

/** In the document as it was pasted. */
export interface Place {
  pointer?: string;
  span: Span;
}

export interface FoundRequest {
  wire: WireId;
  /** A request in that format: the one that was pasted, or one made to hold a list or a foreign record. */
  body: JsonSource;
  /** `request` is a body that was sent as it stands. A `conversation` may end on calls that still wait. */
  holds: "request" | "conversation" | "tools";
  /** Its messages were translated from a framework's or a protocol's, so no provider saw them in this form. */
  isTranslated: boolean;
  placeOf(path: JsonPath): Place;
  /** The whole pasted text with these changes to `body`. Undefined if they have no counterpart there. */
  edited(edits: JsonEdit[]): string | undefined;
}

export interface FoundResponse {
  wire: WireId;
  /** A body, an error body or a stream, ready for the reader. */
  text: string;
  status?: number;
  /** Of one frame, or of the whole. */
  placeOf(frame?: number): Place;
}

export interface FoundExchange {
  /** Such as `anthropic-request`, `openai-chat-stream` or `langchain-messages`. */
  format: string;
  /** The same for a person: "an Anthropic Messages request, in a curl command". */
  description: string;
  target: Target;
  /** Without the operation's path. */
  baseUrl?: string;
  /** Gemini says it in the URL, and not in the body. */
  isStreamed?: boolean;
  request?: FoundRequest;
  response?: FoundResponse;
}

export interface Found {
  /** In the order of the text. There is at least one. */
  exchanges: [FoundExchange, ...FoundExchange[]];
  cuts: (Place & Pick<Paste["cuts"][number], "message">)[];
}

/** A body that a provider got, or would get, as it stands. */
export const isWholeRequest = ({ holds, isTranslated }: Pick<FoundRequest, "holds" | "isTranslated">): boolean =>
  holds === "request" && !isTranslated;

/** The format of the request, or else of the response. */
export function wireOfExchange({
  request,
  response,
}: Partial<Record<"request" | "response", { wire: WireId }>>): WireId {
  return request?.wire ?? response?.wire ?? "openai-chat";
}
