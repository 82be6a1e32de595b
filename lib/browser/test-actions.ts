import type { LoopHost } from "@/lib/loop/runner";
import { branchTo, showBranchThrough } from "@/lib/session/tree";
import type { AssistantTurn, Session, Test } from "@/lib/session/types";
import type { CaseResult } from "@/lib/trials/expect/case-result";
import { testFrom } from "@/lib/trials/expect/make-test";
import { withRunShown } from "@/lib/trials/expect/open-run";
import { DEFAULT_CONCURRENCY, runSuite } from "@/lib/trials/expect/run-suite";
import { casesOf } from "@/lib/trials/expect/session-cases";
import { start } from "./loop-control";
import { currentSession, updateSession } from "./session-store";
import { showTurn } from "./show-turn";
import { type Progress, useTests } from "./test-store";
import { closeDialog, openDialog, useView } from "./view-store";

/** Results that come close together are drawn as one. */
const GATHER_MS = 200;

export function changeTests(change: (tests: Test[]) => Test[]): void {
  updateSession(({ tests = [], ...session }) => {
    const changed = change(tests);
    return changed.length > 0 ? { ...session, tests: changed } : session;
  });
}

/** A second click on the same turn opens the test that the first one made. */
export function makeTest(turn: AssistantTurn): void {
  const session = currentSession();
  const { tests = [] } = session;
  const made = testFrom(session, turn);
  const calls = JSON.stringify(made.calls);
  const known = tests.findIndex((test) => test.after === made.after && JSON.stringify(test.calls) === calls);
  if (known < 0) changeTests((before) => [...before, made]);
  useTests.setState({ editing: known < 0 ? tests.length : known });
  openDialog("tests");
}

/** It is a move of the loop, so Stop ends it, and so does leaving the session. */
export function runTests(): void {
  start(async (host) => {
    if (!(await host.confirm(host.session().connection))) return undefined;
    openDialog("tests");
    const problem = await runAll(host).catch(({ message }: Error) => message);
    useTests.setState({ progress: undefined, problem });
    return undefined;
  });
}

/** Resolves to why the tests were given up, if they were. */
async function runAll(host: LoopHost): Promise<string | undefined> {
  const session = host.session();
  const { tests = [] } = session;
  const { repeat } = useTests.getState();
  const cases = casesOf(session);
  const results = new Map<Test, CaseResult>();
  const progress: Progress = { done: 0, total: cases.length * repeat };
  const publish = (): void => {
    if (progress.wait && progress.wait.until < Date.now()) progress.wait = undefined;
    useTests.setState({ results: new Map(results), progress: { ...progress } });
  };
  useTests.setState({ ranOn: session, problem: undefined, editing: undefined });
  publish();
  const timer = setInterval(publish, GATHER_MS);
  try {
    const { gaveUp } = await runSuite(
      cases,
      { ...host, confirm: async () => true },
      {
        repeat,
        concurrency: DEFAULT_CONCURRENCY,
        keepsRuns: true,
        explain: ({ failure: { title, words, advice } }) => `${title}${words ? ` (${words})` : ""}. ${advice}`,
        onResult(result, position) {
          results.set(tests[position] as Test, result);
          progress.done++;
        },
        onWait(wait) {
          progress.wait = wait;
        },
      },
    );
    return gaveUp;
  } finally {
    clearInterval(timer);
    publish();
  }
}

export function openFailedRun({ after }: Test, run: Session): void {
  updateSession((session) => withRunShown(session, run, after));
  const { turns, head } = currentSession();
  closeDialog();
  showTurn(branchTo(turns, head).find(({ parent }) => parent === after)?.id ?? after);
  useView.setState({ wireTab: "response" });
}

export function showStartOf({ after }: Test): void {
  updateSession((session) => {
    const isShown = branchTo(session.turns, session.head).some(({ id }) => id === after);
    return isShown ? session : showBranchThrough(session, after);
  });
  closeDialog();
  showTurn(after);
}
