import type { HistoryItem, PastCall, PastResult } from "@/lib/wire/request-view";
import { type Failure, failureIn } from "./errors/failure";
import { parseExact } from "./exact-json";

/** A result, read once, with the call that it answers. */
export interface Exchange {
  call?: PastCall;
  result: PastResult;
  /** The parsed result, or its text if it is not JSON. */
  value: unknown;
  /** It starts as JSON, but cannot be read. */
  isMalformed: boolean;
  failure?: Failure;
}

/** Not every bracket opens a list: "[INFO] started" is text. */
const OPENS_AS_JSON = /^\s*(?:\{|\[\s*(?:[{["<]|\]<|-?[\d.]+\s*[,<]))/;

/** The exchanges among these items, a list for each model turn. */
export function roundsIn(items: HistoryItem[]): Exchange[][] {
  const rounds: Exchange[][] = [];
  let unanswered: PastCall[] = [];
  let round: Exchange[] | undefined;
  for (const item of items) {
    if (item.kind === "call") {
      if (round) unanswered = [];
      round = undefined;
      unanswered.push(item);
    } else if (item.kind === "result") {
      if (!round) rounds.push([]);
      round = rounds.at(-1);
      round?.push(read(item, takeCall(unanswered, item)));
    }
  }
  return rounds;
}

function takeCall(calls: PastCall[], result: PastResult): PastCall | undefined {
  const index = calls.findIndex((call) => (result.id ? call.id === result.id : call.name === result.name));
  return index === -1 ? undefined : calls.splice(index, 1)[0];
}

function read(result: PastResult, call: PastCall | undefined): Exchange {
  const parsed = parseExact(result.text);
  const value = parsed === undefined ? result.text.trim() : parsed;
  const isMalformed = parsed === undefined && OPENS_AS_JSON.test(result.text);
  const failure = isMalformed && !result.isError ? undefined : failureIn(result, value, call);
  return { call, result, value, isMalformed, failure };
}
