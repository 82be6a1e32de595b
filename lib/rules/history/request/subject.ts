import type { WireId } from "@/lib/session/types";
import type { CallPart, Message, ResultPart } from "@/lib/wire/transcript/message";
import type { Transcript } from "@/lib/wire/transcript/transcript";
import type { Rule } from "../../rule";
import type { Target } from "../../target";

export interface HistoryToCheck {
  transcript: Transcript;
  target: Target;
  /** No provider saw the messages in this form, so only pairing and ids count. */
  isTranslated: boolean;
  /** The calls of the last turn may still be waiting. */
  mayEndOnCalls: boolean;
  /** The logger left something out, so a null that would be a fault may stand for anything. */
  isCut?: boolean;
}

export interface Entry extends Message {
  position: number;
  /** The format that it is written in, if that is not the request's. It is then read in that format. */
  foreignWire?: WireId;
  /** Its calls or results cannot be seen: the logger cut them, or the provider holds them. */
  isOpaque: boolean;
}

/** What the model said in one response, and the results that follow it. */
export interface Turn {
  entries: [Entry, ...Entry[]];
  calls: CallRecord[];
  /** The position after which its results belong. */
  end: number;
  /** Something in or after it cannot be seen. */
  isOpaque: boolean;
}

export interface CallRecord {
  part: CallPart;
  entry: Entry;
  turn: Turn;
  result?: ResultRecord;
}

export interface ResultRecord {
  part: ResultPart;
  entry: Entry;
  /** The call that it answers, or was meant to. */
  call?: CallRecord;
  /**
   * `paired`: as a provider would pair it. `early`: it precedes its call. `mislabelled`: its id or name is not its call's.
   * `repeated`: its call has a result already. `excused`: it is a progress report, or its call cannot be seen.
   */
  standing: "paired" | "early" | "mislabelled" | "repeated" | "excused" | "orphan";
}

export interface Ledger {
  entries: Entry[];
  turns: Turn[];
  /** Those that the client has to answer. */
  calls: CallRecord[];
  results: ResultRecord[];
}

export type HistorySubject = HistoryToCheck & Ledger & { wire: WireId };

export interface HistoryExample {
  wire: WireId;
  provider?: string;
  body: { model?: string; [field: string]: unknown };
}

export type HistoryRule = Rule<HistorySubject, HistoryExample>;
