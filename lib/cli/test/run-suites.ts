import { setMaxListeners } from "node:events";
import { counted } from "@/lib/schema/wording";
import type { CaseResult } from "@/lib/trials/expect/case-result";
import { checkContracts } from "@/lib/trials/expect/contracts";
import { runSuite, type SuiteOptions } from "@/lib/trials/expect/run-suite";
import { StoppableThread, WORKER_FILES } from "../thread";
import { bfclScoreLines } from "./bfcl-cases";
import { explainUnanswered, type NamedModel } from "./model";
import type { PlannedSuite } from "./plan";
import { type CaseReport, reportOn } from "./report";
import { commandRunner } from "./runner";
import type { WorkerApi } from "./runner.worker";
import type { TestArguments } from "./test-arguments";

const PROGRESS_EVERY_MS = 2000;

export interface Finished {
  cases: CaseReport[];
  /** They close the text report. */
  scoreLines?: string[];
  /** Why there is no verdict on the whole. */
  error?: string;
}

type Tell = (line: string) => void;

export async function runSuites(
  suites: PlannedSuite[],
  model: NamedModel | undefined,
  options: TestArguments,
  tell: Tell,
): Promise<Finished> {
  // Every run that is open listens for the suite's end.
  setMaxListeners(options.concurrency * 2 + 10);
  const thread = new StoppableThread<WorkerApi>(WORKER_FILES.test);
  const runner = commandRunner(thread, options.timeoutSeconds);
  const surroundings = {
    runner,
    signal: new AbortController().signal,
    access: () => model?.access ?? { headers: [] },
    confirm: async () => true,
  };
  const cases = suites.flatMap((suite) => suite.cases);
  try {
    const rows = await checkContracts(
      suites.flatMap(({ contracts }) => contracts),
      runner,
    );
    const { results, gaveUp } = await runSuite(cases, surroundings, {
      repeat: options.repeat,
      concurrency: options.concurrency,
      explain: (unanswered) => explainUnanswered(unanswered, model?.keyVariable),
      ...progressOf(cases.length * options.repeat, tell),
    });
    const byId = new Map([...rows, ...results].map((result) => [result.id, result]));
    const reports = suites.flatMap(({ source, contracts, cases: own }) =>
      [...contracts, ...own].map(({ id }) => reportOn(byId.get(id) as CaseResult, source, options.minPass)),
    );
    const bfclSources = new Set(suites.filter(({ isBfcl }) => isBfcl).map(({ source }) => source));
    const scoreLines = bfclScoreLines(reports.filter(({ source }) => bfclSources.has(source)));
    return { cases: reports, scoreLines, error: gaveUp ?? whyIncomplete(reports) };
  } finally {
    await thread.close();
  }
}

function whyIncomplete(reports: CaseReport[]): string | undefined {
  const incomplete = reports.filter(({ runs, planned }) => runs < planned);
  const [first] = incomplete;
  return first && `${counted(incomplete.length, "case")} could not be scored in full. ${first.id}: ${first.obstacle}`;
}

function progressOf(total: number, tell: Tell): Pick<SuiteOptions, "onResult" | "onWait" | "onRetry"> {
  let done = 0;
  let lastTold = performance.now();
  return {
    onResult() {
      done++;
      if (performance.now() - lastTold < PROGRESS_EVERY_MS) return;
      lastTold = performance.now();
      tell(`${done} of ${total} runs done.`);
    },
    onWait: ({ ms, status, askedBy }) =>
      tell(`The server answered ${status}. Waiting ${ms / 1000} s${askedBy ? `, as ${askedBy} asks` : ""}.`),
    onRetry: ({ failure }) => tell(`${failure.title}. That run is not scored, and is made again.`),
  };
}
