import type { Connection, ModelTurn, ResultTurn, Turn } from "@/lib/session/types";
import { type Call, callsOf } from "@/lib/wire/reading";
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
    const answered = results.splice(0).map(({ call, text, isError }): AnsweredCall => {
      const sent = sentCalls.get(call.turn)?.[call.index];
      return { id: sent?.id, name: sent?.name ?? "", text, isError };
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
    const { entry, calls } = modelEntry(turn, target, note);
    if (entry) entries.push(entry);
    sentCalls.set(turn.id, calls);
  }
  flushResults();
  return entries;
}

/** No entry for a turn that has nothing to go back. The calls have the ids that they are sent with. */
function modelEntry(turn: ModelTurn, target: Connection, note: NoteChange): { entry?: HistoryEntry; calls: Call[] } {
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
  const entry = foreignEntry(turn, target, note);
  return { entry: entry.text || entry.calls.length > 0 ? entry : undefined, calls: entry.calls };
}

/** Signatures and reasoning state mean something only to the endpoint that made them. */
function isSameEndpoint(a: Connection, b: Connection): boolean {
  const address = (connection: Connection): string => (connection.kind === "endpoint" ? connection.baseUrl : "");
  return a.wire === b.wire && address(a) === address(b);
}

function foreignEntry(turn: ModelTurn, target: Connection, note: NoteChange): HistoryEntry & { kind: "foreign" } {
  const reading = readingOf(turn);
  note("Turns from another endpoint or format are rewritten for this one. Only their text and calls carry over.");
  const text = reading.parts.map((part) => (part.kind === "text" || part.kind === "refusal" ? part.text : "")).join("");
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
  return { kind: "foreign", text, calls };
}

function acceptsId(target: Connection, id: string): boolean {
  if (target.kind === "endpoint" && target.provider === "mistral") return /^[a-z\d]{9}$/i.test(id);
  if (target.wire === "anthropic") return /^[\w-]+$/.test(id);
  return target.wire === "gemini" || id.length <= 40;
}
