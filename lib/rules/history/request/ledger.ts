import type { WireId } from "@/lib/session/types";
import { type CallPart, field, rootOf } from "@/lib/wire/transcript/message";
import { pairResults } from "@/lib/wire/transcript/pairing";
import { holdsResults, readEntries } from "./entries";
import { explainStrays } from "./strays";
import type { CallRecord, Entry, HistoryToCheck, Ledger, ResultRecord, Turn } from "./subject";

/** Who called what, and what answers it. It is worked out once, so that rules agree on each fault's one cause. */
export function readLedger(toCheck: HistoryToCheck): Ledger {
  const { wire, body } = toCheck.transcript;
  const entries = readEntries(toCheck);
  const pairs = pairResults(entries);
  const calls = new Map<CallPart, CallRecord>();
  const results: ResultRecord[] = [];
  const turns: Turn[] = [];
  const strays = new Map<ResultRecord, Turn | undefined>();
  // The provider holds the start of the conversation, and the calls that it ended on.
  let hasUnseenCalls = field(rootOf(body), "previous_response_id", "conversation") !== undefined;

  for (const entry of entries) {
    const turn = joinTurn(turns, entry, wire);
    if (entry.isOpaque && turn) turn.isOpaque = true;
    if (entry.isOpaque && (entry.role !== "user" || entry.source.type === "null")) hasUnseenCalls = true;
    for (const part of entry.parts) {
      if (part.kind === "call" && turn && !part.providerExecuted) {
        const call = { part, entry, turn };
        turn.calls.push(call);
        turn.end = Math.max(turn.end, entry.position);
        calls.set(part, call);
        if (!turn.isOpaque && wire !== "openai-responses") hasUnseenCalls = false;
      }
      if (part.kind !== "result") continue;
      const call = calls.get(pairs.get(part) as CallPart);
      const result: ResultRecord = { part, entry, call, standing: hasUnseenCalls ? "excused" : "orphan" };
      results.push(result);
      if (call) [call.result, result.standing] = [result, "paired"];
      else strays.set(result, turn);
    }
  }
  const ledger = { entries, turns, calls: [...calls.values()], results };
  explainStrays(strays, ledger);
  return ledger;
}

/** Returns the latest turn, which the entry may have opened or joined. */
function joinTurn(turns: Turn[], entry: Entry, wire: WireId): Turn | undefined {
  const latest = turns.at(-1);
  const hasCalls = entry.parts.some(({ kind }) => kind === "call");
  if (!hasCalls && (entry.role !== "assistant" || holdsResults(entry))) return latest;
  // In Chat each message is a response, so a second one comes between calls and their results.
  const isAdjacent = latest?.entries.at(-1)?.position === entry.position - 1;
  if (latest && isAdjacent && (wire !== "openai-chat" || !hasCalls)) {
    latest.entries.push(entry);
    if (wire === "gemini" || wire === "openai-responses") latest.end = entry.position;
  } else turns.push({ entries: [entry], calls: [], end: entry.position, isOpaque: false });
  return turns.at(-1);
}

/** The model's turns since the user last spoke. */
export function currentTurns({ entries, turns }: Ledger): Turn[] {
  const spoke = entries.findLastIndex(
    ({ role, parts, isOpaque }) => role === "user" && !isOpaque && parts.some(({ kind }) => kind !== "result"),
  );
  return turns.filter(({ end }) => end > spoke);
}
