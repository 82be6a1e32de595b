import type { BfclCase } from "@/lib/import/bfcl/types";
import { withoutBackticks } from "@/lib/schema/wording";
import { withNote } from "@/lib/session/notes";
import type { Session } from "@/lib/session/types";
import { expectedWords } from "@/lib/trials/bfcl/expected-words";
import { type ModelSetup, modelSetupOf, sessionOf } from "@/lib/trials/bfcl/session";
import { testCaseOf } from "@/lib/trials/bfcl/test-case";
import type { CaseResult } from "@/lib/trials/expect/case-result";
import type { Unanswered } from "@/lib/trials/expect/run-case";
import { DEFAULT_CONCURRENCY, runSuite } from "@/lib/trials/expect/run-suite";
import type { Wait } from "@/lib/trials/patient";
import { accessFor } from "./access";
import { type BfclState, useBfcl } from "./bfcl-store";
import { confirmEndpoint } from "./endpoint-consent";
import { currentSession, newSessionId, useSession } from "./session-store";
import { leaveCurrent, openStored, show } from "./sessions";
import { showTurn } from "./show-turn";
import { saveNow } from "./storage/autosave";
import { closeDialog, openDialog, useView } from "./view-store";
import { workerRunner } from "./workers/clients";

/** Results that come close together are drawn as one. */
const GATHER_MS = 200;

let running: AbortController | undefined;

export const stopCases = (): void => running?.abort();

export function closeCases(): void {
  stopCases();
  running = undefined;
  useBfcl.setState(useBfcl.getInitialState(), true);
  useView.setState({ hasBfcl: false });
}

export function showCases(cases: BfclCase[]): void {
  closeCases();
  useBfcl.setState({ cases });
  useView.setState({ hasBfcl: true });
  openDialog("bfcl");
}

/** Empty if the results are another model's, or had other settings. */
export function resultsOf(
  { results, model }: Pick<BfclState, "results" | "model">,
  present: ModelSetup,
): BfclState["results"] {
  return JSON.stringify(model) === JSON.stringify(present) ? results : new Map();
}

/** Runs on the present model. `kept` are the earlier results that the new ones join. */
export async function runCases(cases: BfclCase[], kept: BfclState["results"]): Promise<void> {
  const model = modelSetupOf(currentSession());
  if (running || !(await confirmEndpoint(model.connection))) return;
  openDialog("bfcl");
  const run = new AbortController();
  running = run;
  const results = new Map(kept);
  for (const { id } of cases) results.delete(id);
  let done = 0;
  let wait: Wait | undefined;
  const publish = (state: Partial<BfclState>): void => {
    if (running === run) useBfcl.setState({ results: new Map(results), ...state });
  };
  const publishProgress = (): void =>
    publish({ progress: { done, total: cases.length, wait: wait && wait.until > Date.now() ? wait : undefined } });

  publish({ model, gaveUp: undefined });
  publishProgress();
  const timer = setInterval(publishProgress, GATHER_MS);
  const { gaveUp } = await runSuite(
    cases.map((one) => testCaseOf(one, model)),
    { runner: workerRunner, signal: run.signal, access: accessFor, confirm: async () => true },
    {
      repeat: 1,
      concurrency: DEFAULT_CONCURRENCY,
      keepsRuns: true,
      explain,
      onResult(result) {
        results.set(result.id, result);
        done++;
      },
      onWait(asked) {
        wait = asked;
      },
    },
  );
  clearInterval(timer);
  publish({ progress: undefined, gaveUp });
  if (running === run) running = undefined;
}

function explain({ failure: { title, words, advice } }: Unanswered): string {
  return `${title}${words ? `: ${words.replace(/\.$/, "")}` : ""}. ${advice}`;
}

/** A run that is opened again is the same stored session, with whatever has been tried in it. */
const storedIds = new WeakMap<CaseResult | BfclCase, string>();

/** Opens the failed run, or else the question, as a session with a note of what was expected. */
export async function openCase(bfcl: BfclCase, result: CaseResult | undefined): Promise<void> {
  closeDialog();
  useBfcl.setState({ openedId: bfcl.id });
  const storedId = storedIds.get(result ?? bfcl);
  if (storedId && (await openStored(storedId).catch(() => false))) return;
  if (!(await leaveCurrent())) return;
  const [failure] = result?.failures ?? [];
  const session: Session = failure?.session ?? sessionOf(bfcl, modelSetupOf(currentSession()));
  const turn = session.turns.length - 1;
  const note = [expectedWords(bfcl), ...(failure?.reasons.map(withoutBackticks) ?? [])].join("\n");
  const id = newSessionId();
  storedIds.set(result ?? bfcl, id);
  // A run's endpoint was confirmed before it began. The present one may not have been.
  const unconfirmedUrl = failure ? undefined : useSession.getState().unconfirmedUrl;
  show({ id, session: withNote(session, turn, note), unconfirmedUrl }, "unsaved");
  showTurn(turn);
  useView.setState({ wireTab: "response" });
  await saveNow();
}
