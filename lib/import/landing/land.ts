import { canonicalText } from "@/lib/json/canonical";
import { parseStrict } from "@/lib/json/source";
import { historyOf } from "@/lib/models/compose/history";
import { type WrittenEntry, writeHistory } from "@/lib/models/compose/write-history";
import { setupDrift } from "@/lib/models/setup-drift";
import { withWire } from "@/lib/session/connection";
import { branchTo, internSetup, internTexts } from "@/lib/session/tree";
import type { Session, StoredPaste, WireId } from "@/lib/session/types";
import { BranchBuilder, type ChangeMarks } from "./branch-builder";
import { withSetupOf } from "./land-setup";
import type { Landing } from "./landing";
import type { Step } from "./steps";

interface LandOptions {
  /** The text that it came from, and which of its exchanges it is. */
  paste?: Omit<StoredPaste, "leaf" | "setup">;
  /** It is a change to the visible branch, so that what follows the change is no reaction to it. */
  isEdit?: boolean;
  /** If it changes the tools or the system prompt, the whole conversation becomes a branch that goes with them. */
  forks?: boolean;
  keepsSetup?: boolean;
}

/** The visible branch as items of a request in this format. */
export function writtenBranch({ turns, head, connection }: Session, wire: WireId): WrittenEntry[] {
  return writeHistory(wire, historyOf(branchTo(turns, head), withWire(connection, wire)));
}

/** Makes an exchange the visible branch. As far as it is the same as that branch, it keeps that branch's own turns. */
export function land(
  before: Session,
  landing: Landing,
  { paste, isEdit, forks, keepsSetup }: LandOptions = {},
): Session {
  const known = writtenBranch(before, landing.wire);
  const session = keepsSetup ? before : withSetupOf(before, landing);
  const interned = internSetup(session.texts, session);
  const { texts, positions: builtIn } = internTexts(interned.texts, landing.builtIn);
  const setup = { ...interned.setup, tools: [...interned.setup.tools, ...builtIn] };
  const builder = new BranchBuilder(session.turns, landing.wire, setup);

  const startsAnew = forks && setupDrift({ ...before, texts }, { setup }).length > 0;
  const kept = sharedStart(startsAnew ? [] : known, landing.steps);
  builder.keep(kept.entries, landing.steps.slice(0, kept.stepCount));
  const marksOf = isEdit ? changeMarker(before, known) : undefined;
  for (const step of landing.steps.slice(kept.stepCount)) builder.add(step, marksOf?.(step));
  if (landing.response) builder.addResponse(landing.response, landing.request?.body ?? "");

  const { turns, head } = builder;
  const others = session.pastes?.filter(({ leaf }) => leaf !== head) ?? [];
  return { ...session, texts, turns, head, ...(paste && { pastes: [...others, { ...paste, leaf: head, setup }] }) };
}

/** Tells what a change wrote, now or earlier, from what the model said before it. */
function changeMarker({ turns }: Session, known: WrittenEntry[]): (step: Step) => ChangeMarks {
  const wasEdited = (id: number): boolean => {
    const turn = turns[id];
    return turn !== undefined && "imported" in turn && turn.imported?.edited === true;
  };
  const recorded = new Set(
    known.flatMap((entry) => (entry.turns.some(wasEdited) ? [] : entry.items.map(canonicalText))),
  );
  return ({ kind, items }) => {
    if (!items.every((item) => recorded.has(canonicalText(item)))) return { edited: true };
    return kind === "assistant" ? { carriedOver: true } : {};
  };
}

/** The most entries and steps that hold the same items, and end at the same one. */
function sharedStart(known: WrittenEntry[], steps: Step[]): { entries: WrittenEntry[]; stepCount: number } {
  const items = steps.flatMap((step) => step.items);
  const stepCounts = new Map<number, number>();
  let reached = 0;
  for (const [position, step] of steps.entries()) {
    reached += step.items.length;
    stepCounts.set(reached, position + 1);
  }
  let shared = { entryCount: 0, stepCount: 0 };
  let compared = 0;
  for (const [position, entry] of known.entries()) {
    const isSame = (item: string, offset: number): boolean => {
      const other = items[compared + offset] ?? "";
      return item === other || compactJson(item) === other;
    };
    if (!entry.items.every(isSame)) break;
    compared += entry.items.length;
    const stepCount = stepCounts.get(compared);
    if (stepCount !== undefined) shared = { entryCount: position + 1, stepCount };
  }
  return { entries: known.slice(0, shared.entryCount), stepCount: shared.stepCount };
}

const compactJson = (text: string): string | undefined => parseStrict(text).source?.compact;
