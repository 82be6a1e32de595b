import { writeJson } from "@/lib/json/write";
import type { RequestView } from "./request-view";

/** A model's turn, ready to be written in any format. */
export interface Reply {
  /** Each format adds its own prefix to ids. */
  id: string;
  model: string;
  /** Empty when there is none. */
  reasoning: string;
  /** The opaque state that goes with reasoning, and with Gemini's calls. */
  signature: string;
  text: string;
  calls: ReplyCall[];
  /** The token limit ended the turn. */
  cutOff: boolean;
  /** Output includes reasoning. */
  usage: { input: number; output: number; reasoning: number };
}

export interface ReplyCall {
  id: string;
  name: string;
  argumentsText: string;
  /** The token limit fell inside the arguments, so they are not JSON. */
  cutOff: boolean;
}

export interface ResponseWriter {
  body(reply: Reply): string;
  frames(reply: Reply, request: RequestView): string[];
  /** The body of a 400. */
  refusal(message: string): string;
}

/** Seconds since 1970. A constant, so that the same reply is always the same bytes. */
export const CREATED = Date.UTC(2027, 0, 1) / 1000;

const FRAGMENT = / ?[\p{L}\p{M}]{1,10}| ?\d{1,3}| ?[^\s\p{L}\p{M}\d]{1,3}|\s{1,8}/gu;

/** Splits text about as a tokenizer would. Joined again, the fragments are the text. */
export function fragmentsOf(text: string): string[] {
  return text.match(FRAGMENT) ?? [];
}

export const dataFrame = (data: unknown, lineBreak = "\n"): string =>
  `data: ${writeJson(data)}${lineBreak}${lineBreak}`;

export interface TypedEvent {
  type: string;
  [field: string]: unknown;
}

export const eventFrame = (event: TypedEvent): string => `event: ${event.type}\n${dataFrame(event)}`;

export function openAiRefusal(message: string): string {
  return writeJson({ error: { message, type: "invalid_request_error", param: null, code: null } });
}
