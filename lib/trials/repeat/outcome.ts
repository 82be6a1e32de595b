import { canonicalText } from "@/lib/json/canonical";
import { findProblems, type Problem, turnFindings } from "@/lib/loop/problems";
import type { Runner } from "@/lib/loop/runner";
import type { Failure } from "@/lib/models/failure";
import { yielder } from "@/lib/models/yielder";
import type { Finding } from "@/lib/rules/finding";
import { runAsTurn } from "@/lib/session/repeats";
import type { ModelTurn, Run, Series, Session } from "@/lib/session/types";
import { callsOf, spokenText } from "@/lib/wire/reading";
import { argumentsString } from "@/lib/wire/request-writer";
import { readingOf } from "@/lib/wire/turn-reading";
import { standingOf } from "../standing";

/** `tool` is unset for a finding on the response as a whole. */
export type RunFinding = Finding & { tool?: string };

export interface Answer {
  /** By value and sorted, so that spelling and order make no difference. */
  calls: { name: string; argumentsText: string }[];
  findings: RunFinding[];
}

export type Outcome = { run: Run } & (
  | { answer: Answer; failure?: undefined }
  | { answer?: undefined; failure: Failure }
);

const PAUSE_EVERY_MS = 12;

const known = new WeakMap<Run["exchange"], Promise<Omit<Outcome, "run">>>();
/** Most runs repeat another's calls, which then need no second check. */
const callFindingsOf = new WeakMap<Series, Map<string, Promise<RunFinding[]>>>();

/** What became of each run of a series. It is derived from the responses, once, and never stored. */
export async function outcomesOf(runner: Runner, session: Session, series: Series): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  const yieldIfDue = yielder(PAUSE_EVERY_MS);
  for (const run of session.runs ?? []) {
    if (run.series !== series.id) continue;
    const judged = known.get(run.exchange) ?? judge(runner, session, series, runAsTurn(session, series, run));
    known.set(run.exchange, judged);
    outcomes.push({ run, ...(await judged) } as Outcome);

    // A thousand responses are read here, and the page has to answer meanwhile.
    await yieldIfDue();
  }
  return outcomes;
}

async function judge(runner: Runner, session: Session, series: Series, turn: ModelTurn): Promise<Omit<Outcome, "run">> {
  const standing = standingOf(turn);
  if (standing.kind !== "answered") return { failure: standing.failure };
  const reading = readingOf(turn);
  const written = callsOf(reading).map((call) => ({ name: call.name, argumentsText: argumentsString(call) }));
  const calls = written
    .map(({ name, argumentsText }) => ({ name, argumentsText: canonicalText(argumentsText) }))
    .sort((a, b) => byCodeUnits(a.name, b.name) || byCodeUnits(a.argumentsText, b.argumentsText));

  const checked = callFindingsOf.get(series) ?? new Map<string, Promise<RunFinding[]>>();
  const key = JSON.stringify([written, spokenText(reading)]);
  const onCalls = checked.get(key) ?? callFindings(runner, session, turn);
  callFindingsOf.set(series, checked.set(key, onCalls));
  return { answer: { calls, findings: [...turnFindings(session.texts, turn), ...(await onCalls)] } };
}

const byCodeUnits = (a: string, b: string): number => Number(a > b) - Number(a < b);

/** Those that Problems would list, were the run opened. */
async function callFindings(runner: Runner, session: Session, turn: ModelTurn): Promise<RunFinding[]> {
  const calls = callsOf(readingOf(turn));
  if (calls.length === 0) return [];
  const opened = { ...session, settings: turn.setup.settings, turns: [...session.turns, turn], head: turn.id };
  const isOnItsCalls = (problem: Problem): boolean => problem.turn === turn.id && problem.about !== "turn";
  const problems = (await findProblems(runner, opened)).filter(isOnItsCalls);
  return problems.map(({ finding, index = 0 }) => ({ ...finding, tool: calls[index]?.name }));
}
