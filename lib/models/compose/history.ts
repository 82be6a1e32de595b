import { contentOf } from "@/lib/session/result-content";
import { isAssistant } from "@/lib/session/tree";
import type { AssistantTurn, Connection, ResultTurn, Turn, UserTurn, WireId } from "@/lib/session/types";
import { type Call, callsOf } from "@/lib/wire/reading";
import type { AnsweredCall, HistoryEntry, NoteChange } from "@/lib/wire/request-writer";
import { readingOf } from "@/lib/wire/turn-reading";
import { failureOf } from "../failure";
import { callsAlike, type Recipient, rewritten, type SentTurn } from "./rewritten";

/** `turns` are the ids of those that it tells of. */
export type SentEntry = (HistoryEntry | { kind: "imported"; items: string[] }) & { turns: number[] };

/** A branch as the next request will tell it. */
export function historyOf(branch: Turn[], target: Recipient, note: NoteChange = () => undefined): SentEntry[] {
  const entries: SentEntry[] = [];
  const sentCalls = new Map<number, Call[]>();
  const results: ResultTurn[] = [];
  const flushResults = (): void => {
    // Gemini pairs results with calls by their order, whatever order they were answered in.
    results.sort((a, b) => a.call.turn - b.call.turn || a.call.index - b.call.index);
    const turns = results.map(({ id }) => id);
    const answered = results.splice(0).map((result): AnsweredCall => {
      const sent = sentCalls.get(result.call.turn)?.[result.call.index];
      return { id: sent?.id, name: sent?.name ?? "", ...contentOf(result) };
    });
    if (answered.length > 0) entries.push({ kind: "results", results: answered, turns });
  };
  for (let position = 0; position < branch.length; position++) {
    const turn = branch[position] as Turn;
    const kept = target.calling ? undefined : keptItems(branch, position, target.wire);
    if (!kept && turn.kind !== "model" && turn.kind !== "written" && turn.imported) note(REWRITTEN_IMPORT);
    if (!kept && turn.kind === "result") {
      results.push(turn);
      continue;
    }
    flushResults();
    if (kept) {
      entries.push(kept);
      if (isAssistant(turn)) sentCalls.set(turn.id, callsOf(readingOf(turn)));
      position += kept.turns.length - 1;
    } else if (turn.kind !== "result") {
      const { entry, calls } = turn.kind === "user" ? userEntry(turn, note) : modelEntry(turn, target, note);
      if (entry) entries.push({ ...entry, turns: [turn.id] });
      sentCalls.set(turn.id, calls);
    }
  }
  flushResults();
  return entries;
}

const REWRITTEN_IMPORT =
  "Imported messages are written anew. Their text, embedded images, calls and results carry over, and no other field.";

/** Imported items go back as they came, if they are in this format and none of their turns has been replaced. */
function keptItems(branch: Turn[], position: number, wire: WireId): SentEntry | undefined {
  const importOf = (turn: Turn | undefined): ResultTurn["imported"] =>
    turn && "imported" in turn ? turn.imported : undefined;
  const { items = [], covers = 0, wire: theirWire } = importOf(branch[position]) ?? {};
  const turns = branch.slice(position, position + covers);
  if (theirWire !== wire || covers === 0 || turns.length < covers) return undefined;
  if (turns.slice(1).some((turn) => importOf(turn)?.covers !== 0)) return undefined;
  // A result that was added to them belongs in the same message.
  const next = branch[position + covers];
  const isExtended = turns.at(-1)?.kind === "result" && next?.kind === "result" && !next.imported;
  const sharesMessage = wire === "anthropic" || wire === "gemini";
  return isExtended && sharesMessage ? undefined : { kind: "imported", items, turns: turns.map(({ id }) => id) };
}

function userEntry({ text, images, otherParts = [], role }: UserTurn, note: NoteChange): SentTurn {
  for (const type of otherParts) note(`A part of type \`${type}\` is left out of a message.`);
  if (role === undefined || role === "system") {
    if (role) note("A system message in the middle of the history is sent as the user's.");
    return { entry: { kind: "user", text, images }, calls: [] };
  }
  note(
    role === "orphan"
      ? "A result that answers no call, or repeats another, is left out."
      : `An item of type \`${role}\` is left out.`,
  );
  return { calls: [] };
}

function modelEntry(turn: AssistantTurn, target: Recipient, note: NoteChange): SentTurn {
  if (turn.kind !== "model") return rewritten(turn, target, note);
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
  const isOwn = isSameEndpoint(turn.setup.connection, target) && callsAlike(turn, target);
  if (!isOwn) return rewritten(turn, target, note);
  return { entry: { kind: "own", assembled: reading.assembled }, calls: callsOf(reading) };
}

/** Signatures and reasoning state mean something only to the endpoint that made them. */
export function isSameEndpoint(a: Connection, b: Connection): boolean {
  const address = (connection: Connection): string =>
    connection.kind === "endpoint" ? connection.baseUrl : connection.kind;
  return a.wire === b.wire && address(a) === address(b);
}
