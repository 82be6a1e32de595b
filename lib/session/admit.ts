import * as v from "valibot";
import { isTooDeep, TOO_DEEP } from "@/lib/json/depth";
import { asObject, tryParse } from "@/lib/json/value";
import { FORMAT_VERSION } from "./constants";
import { MAX_BYTES, MAX_BYTES_LABEL } from "./limits";
import { migrated } from "./migrate";
import { lengthOf } from "./request-text";
import { sessionSchema } from "./schema";
import { isAssistant, textsOfSetup, textsUsedBy } from "./tree";
import type { Session, TextDelta, Turn } from "./types";

/** Its message is written for the person who tried to open the session. */
export class UnreadableSession extends Error {}

/** The one door for sessions from storage, files and links. */
export function admitSession(candidate: unknown): Session {
  const { format, version } = asObject(candidate);
  if (format !== "toolfiddle") throw new UnreadableSession("This is not a Toolfiddle session.");
  if (typeof version === "number" && version > FORMAT_VERSION) {
    throw new UnreadableSession(
      `This session is in format version ${version}, and this copy of Toolfiddle reads up to version ${FORMAT_VERSION}. Open it in a newer Toolfiddle.`,
    );
  }
  const checked = v.safeParse(sessionSchema, migrated(asObject(candidate)), { abortEarly: true });
  if (!checked.success) {
    const [issue] = checked.issues;
    const cause = issue.expected === "never" ? "this format has no such field" : issue.message.slice(0, 200);
    throw damaged(v.getDotPath(issue) ?? "the top level", cause);
  }
  checkReferences(checked.output);
  return checked.output;
}

function damaged(place: string, cause: string): UnreadableSession {
  return new UnreadableSession(`The session is damaged at ${place}: ${cause}.`);
}

function checkReferences(session: Session): void {
  const { turns, texts, tools } = session;
  for (const [place, id] of namedTurns(session)) {
    if ((id ?? -1) >= turns.length) throw damaged(place, "it names a turn that does not exist");
  }
  if (new Set(tools.map(({ id }) => id)).size < tools.length) throw damaged("tools", "two tools have the same id");
  for (const { setup } of session.pastes ?? []) checkTexts(textsOfSetup(setup), texts, "pastes");
  const requestLengths = new Map<number, number>();
  turns.forEach((turn, position) => {
    const place = `turns.${position}`;
    if (turn.id !== position) throw damaged(place, "its id is not its position");
    if (turn.parent !== null && turn.parent >= position) throw damaged(place, "its parent is not an earlier turn");
    if (turn.kind === "result" && !(turn.call.turn < position && isAssistant(turns[turn.call.turn] as Turn))) {
      throw damaged(place, "it answers something other than an earlier model turn");
    }
    checkTexts(textsUsedBy(turn), texts, place);
    if (turn.kind !== "model") {
      const items = turn.kind === "written" ? [] : (turn.imported?.items ?? []);
      if (items.some(isTooDeep)) throw damaged(place, `an imported item's ${TOO_DEEP}`);
      if (items.some((item) => tryParse(item) === undefined)) throw damaged(place, "an imported item is not JSON");
      return;
    }
    requestLengths.set(position, checkedLength(turn.exchange.request.body, requestLengths, place));
  });
  checkRepeats(session, requestLengths);
}

function checkTexts(positions: number[], texts: string[], place: string): void {
  if (positions.some((position) => position >= texts.length)) {
    throw damaged(place, "its set-up names a text that does not exist");
  }
}

function checkRepeats({ series = [], runs = [], turns, texts }: Session, requestLengths: Map<number, number>): void {
  const ids = new Set(series.map(({ id }) => id));
  if (ids.size < series.length) throw damaged("series", "two series have the same id");
  series.forEach(({ turn, setup, request }, position) => {
    const place = `series.${position}`;
    const repeated = turns[turn];
    if (!repeated || !isAssistant(repeated)) throw damaged(place, "it repeats something other than a model turn");
    checkTexts(textsOfSetup(setup), texts, place);
    checkedLength(request.body, requestLengths, place);
  });
  runs.forEach((run, position) => {
    if (!ids.has(run.series)) throw damaged(`runs.${position}`, "its series does not exist");
    if (run.openedAs !== undefined && turns[run.openedAs]?.kind !== "model") {
      throw damaged(`runs.${position}`, "it was opened as something other than a model turn");
    }
  });
}

function* namedTurns({
  head,
  opensOn,
  notes,
  pastes,
  tests,
  drafts,
}: Session): Generator<[string, number | null | undefined]> {
  yield ["head", head];
  yield ["opensOn", opensOn];
  yield ["drafts.body", drafts.body?.parent];
  for (const { leaf } of pastes ?? []) yield ["pastes", leaf];
  for (const { after } of tests ?? []) yield ["tests", after];
  for (const { turn } of notes ?? []) yield ["notes", turn];
  for (const { parent, edits } of drafts.writings ?? []) yield ["drafts.writings", Math.max(parent ?? -1, edits ?? -1)];
}

function checkedLength({ base, pieces }: TextDelta, earlier: Map<number, number>, place: string): number {
  const baseLength = base === null ? 0 : earlier.get(base);
  if (baseLength === undefined) throw damaged(place, "its request is based on something other than an earlier request");
  let copiedTo = 0;
  for (const [start, length] of pieces.filter((piece) => typeof piece !== "string")) {
    // Copies of copies would let a short link stand for any amount of text.
    if (start < copiedTo) throw damaged(place, "its request copies a part of the one before twice, or out of order");
    copiedTo = start + length;
  }
  if (copiedTo > baseLength) throw damaged(place, "its request copies from beyond the end of the one before");
  const length = pieces.reduce((sum: number, piece) => sum + lengthOf(piece), 0);
  if (length > MAX_BYTES) throw damaged(place, `its request is over the limit of ${MAX_BYTES_LABEL}`);
  return length;
}
