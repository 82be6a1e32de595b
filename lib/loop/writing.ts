import { addTurn, branchTo, internTexts, offeredDefinitions, withoutItems } from "@/lib/session/tree";
import type { AssistantTurn, Session, WritingDraft, WrittenTurn } from "@/lib/session/types";
import { callsOf, spokenText } from "@/lib/wire/reading";
import { argumentsString } from "@/lib/wire/request-writer";
import { readingOf } from "@/lib/wire/turn-reading";

type Place = Pick<WritingDraft, "parent" | "edits">;

const isAt = (draft: Place, { parent, edits }: Place): boolean => draft.parent === parent && draft.edits === edits;

export function writingDraft({ drafts }: Pick<Session, "drafts">, place: Place): WritingDraft | undefined {
  return drafts.writings?.find((draft) => isAt(draft, place));
}

export function withoutWriting(session: Session, place: Place): Session {
  const writings = (session.drafts.writings ?? []).filter((draft) => !isAt(draft, place));
  return { ...session, drafts: { ...session.drafts, writings } };
}

export function withWriting(session: Session, draft: WritingDraft): Session {
  const { drafts } = withoutWriting(session, draft);
  return { ...session, drafts: { ...drafts, writings: [...(drafts.writings ?? []), draft] } };
}

/** Reasoning is left behind, since it was not the reasoning for what the turn is about to say. */
export function editOf(turn: AssistantTurn): WritingDraft {
  return { parent: turn.parent, edits: turn.id, text: spokenText(readingOf(turn)), calls: writtenCalls(turn) };
}

function writtenCalls(turn: AssistantTurn): WrittenTurn["calls"] {
  return callsOf(readingOf(turn)).map((call) => ({
    ...(call.id && { id: call.id }),
    name: call.name,
    argumentsText: argumentsString(call),
  }));
}

/** Adds the draft as a turn. An edit keeps the results of the calls that it left as they were, and nothing later. */
export function submitWriting(session: Session, draft: WritingDraft): Session {
  const { text, calls, parent, edits } = draft;
  const { texts, positions } = internTexts(session.texts, offeredDefinitions(session));
  const id = session.turns.length;
  const content = { kind: "written" as const, setup: { tools: positions }, text, calls };
  let written = addTurn({ ...withoutWriting(session, draft), texts }, parent, content);

  const unanswered = calls.map((call): string | undefined => JSON.stringify([call.id, call.name, call.argumentsText]));
  for (const turn of branchTo(session.turns, session.head)) {
    if (turn.kind !== "result" || turn.call.turn !== edits) continue;
    const before = writtenCalls(session.turns[edits] as AssistantTurn)[turn.call.index];
    const index = unanswered.indexOf(JSON.stringify([before?.id, before?.name, before?.argumentsText]));
    if (index === -1) continue;
    unanswered[index] = undefined;
    written = addTurn(written, written.head, { ...withoutItems(turn), call: { turn: id, index } });
  }
  return written;
}
