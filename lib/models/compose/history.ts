import { contentOf } from "@/lib/session/result-content";
import type { AssistantTurn, Connection, ModelTurn, ResultTurn, Turn } from "@/lib/session/types";
import { type Call, callsOf, spokenText } from "@/lib/wire/reading";
import type { AnsweredCall, HistoryEntry, NoteChange } from "@/lib/wire/request-writer";
import { readingOf } from "@/lib/wire/turn-reading";
import { failureOf } from "../failure";

/** A branch as the next request will tell it. */
export function historyOf(branch: Turn[], target: Connection, note: NoteChange): HistoryEntry[] {
  const entries: HistoryEntry[] = [];
  const sentCalls = new Map<number, Call[]>();
  const results: ResultTurn[] = [];
  const flushResults = (): void => {
    // Gemini pairs results with calls by their order, whatever order they were answered in.
    results.sort((a, b) => a.call.turn - b.call.turn || a.call.index - b.call.index);
    const answered = results.splice(0).map((result): AnsweredCall => {
      const sent = sentCalls.get(result.call.turn)?.[result.call.index];
      return { id: sent?.id, name: sent?.name ?? "", ...contentOf(result) };
    });
    if (answered.length > 0) entries.push({ kind: "results", results: answered });
  };
  for (const turn of branch) {
    if (turn.kind === "result") {
      results.push(turn);
      continue;
    }
    flushResults();
    if (turn.kind === "user") {
      entries.push({ kind: "user", text: turn.text });
      continue;
    }
    const { entry, calls } = turn.kind === "model" ? modelEntry(turn, target, note) : rewritten(turn, target, note);
    if (entry) entries.push(entry);
    sentCalls.set(turn.id, calls);
  }
  flushResults();
  return entries;
}

/** No entry for a turn that has nothing to go back. The calls have the ids that they are sent with. */
interface SentTurn {
  entry?: HistoryEntry;
  calls: Call[];
}

function modelEntry(turn: ModelTurn, target: Connection, note: NoteChange): SentTurn {
  if (failureOf(turn)) {
    note("A model turn that failed or was stopped is left out of the history.");
    return { calls: [] };
  }
  if (turn.exchange.response?.masked)
    note("A secret was masked in an earlier model turn, which goes back with the mask.");
  const reading = readingOf(turn);
  if (reading.parts.length === 0) {
    note("An empty model turn is left out of the history.");
    return { calls: [] };
  }
  if (isSameEndpoint(turn.setup.connection, target)) {
    return { entry: { kind: "own", assembled: reading.assembled }, calls: callsOf(reading) };
  }
  return rewritten(turn, target, note);
}

/** Signatures and reasoning state mean something only to the endpoint that made them. */
export function isSameEndpoint(a: Connection, b: Connection): boolean {
  const address = (connection: Connection): string => (connection.kind === "endpoint" ? connection.baseUrl : "");
  return a.wire === b.wire && address(a) === address(b);
}

function rewritten(turn: AssistantTurn, target: Connection, note: NoteChange): SentTurn {
  const reading = readingOf(turn);
  note(
    turn.kind === "written"
      ? "A hand-written turn is sent as the model's own, with no reasoning or signature."
      : "Turns from another endpoint or format are rewritten for this one. Only their text and calls carry over.",
  );
  const text = spokenText(reading);
  const taken = new Set<string>();
  const calls = callsOf(reading).map((call, index) => {
    if (!call.id && target.wire === "gemini") return { ...call, id: undefined };
    if (call.id && acceptsId(target, call.id) && !taken.has(call.id)) {
      taken.add(call.id);
      return call;
    }
    const id = `c${turn.id.toString(36).padStart(5, "0")}${index.toString(36).padStart(3, "0")}`;
    note(`The call of \`${call.name}\` is given the id \`${id}\`: it had none that this endpoint accepts.`);
    return { ...call, id };
  });
  return { entry: text || calls.length > 0 ? { kind: "foreign", text, calls } : undefined, calls };
}

function acceptsId(target: Connection, id: string): boolean {
  if (target.kind === "endpoint" && target.provider === "mistral") return /^[a-z\d]{9}$/i.test(id);
  if (target.wire === "anthropic") return /^[\w-]+$/.test(id);
  return target.wire === "gemini" || id.length <= 40;
}
