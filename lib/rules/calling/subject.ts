import type { TextCalling } from "@/lib/session/calling";
import type { Reading } from "@/lib/wire/reading";
import type { Rule } from "../rule";

export interface TextReply {
  calling: TextCalling;
  reading: Reading;
  toolNames?: readonly string[];
}

/** An example is a model's text, when `search` is offered in this way of calling. */
export type CallingRule = Rule<TextReply, string> & { kind: TextCalling["kind"] };
