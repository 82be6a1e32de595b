import type { Surroundings } from "@/lib/loop/own-host";
import { sleep } from "@/lib/loop/sleep";
import type { TestCase } from "../case";
import { Throttle, type Wait } from "../patient";
import { concurrencyAmong, runPooled } from "../pool";
import { type CaseResult, emptyResult, withScore } from "./case-result";
import { type CaseRun, runCase, type Unanswered } from "./run-case";

export const DEFAULT_CONCURRENCY = 4;

/** A run that the transport loses is made again, so that one dropped connection does not void a long suite. */
const RETRY_DELAYS_MS = [250, 1000];
const MOST_UNANSWERED_IN_A_ROW = 8;
/** These can be about one case's tools or length. Other refusals are about the key, the model or the address. */
const ABOUT_ONE_REQUEST = new Set([400, 413, 422]);

export interface SuiteOptions {
  repeat: number;
  concurrency: number;
  /** Failed runs keep their sessions, to be opened. */
  keepsRuns?: boolean;
  /** Why no answer came, for the person who reads it. */
  explain(unanswered: Unanswered): string;
  onResult?(result: CaseResult, position: number): void;
  onWait?(wait: Wait): void;
  onRetry?(unanswered: Unanswered): void;
}

interface SuiteEnd {
  results: CaseResult[];
  /** Why the remaining runs were given up. */
  gaveUp?: string;
}

export function runSuite(cases: TestCase[], surroundings: Surroundings, options: SuiteOptions): Promise<SuiteEnd> {
  return new Suite(cases, surroundings, options).run();
}

class Suite {
  private readonly results: CaseResult[];
  private readonly throttle: Throttle;
  private readonly giveUp = new AbortController();
  private readonly surroundings: Surroundings;
  /** The cases whose other runs would meet the same obstacle. */
  private readonly hopeless = new Set<number>();
  private unansweredInARow = 0;
  private hasScored = false;

  constructor(
    private readonly cases: TestCase[],
    surroundings: Surroundings,
    private readonly options: SuiteOptions,
  ) {
    this.results = cases.map(({ id }) => emptyResult(id, options.repeat));
    this.throttle = new Throttle(options.onWait);
    this.surroundings = { ...surroundings, signal: AbortSignal.any([surroundings.signal, this.giveUp.signal]) };
  }

  async run(): Promise<SuiteEnd> {
    const { repeat } = this.options;
    const connections = this.cases.map(({ session }) => session.connection);
    const concurrency = concurrencyAmong(connections, this.options.concurrency);
    const positions = this.cases.flatMap((_, position) => Array<number>(repeat).fill(position));
    await runPooled(positions, { concurrency, signal: this.surroundings.signal }, (position) => this.runOnce(position));
    return { results: this.results, gaveUp: this.giveUp.signal.reason };
  }

  private async runOnce(position: number): Promise<void> {
    if (this.hopeless.has(position)) return;
    try {
      const run = await this.withRetries(this.cases[position] as TestCase);
      if (run.kind === "cancelled") return;
      if (run.kind !== "scored") return this.noteUnanswered(position, run);
      this.unansweredInARow = 0;
      this.hasScored = true;
      this.change(position, (result) => withScore(result, run.score, this.options.keepsRuns ? run.session : undefined));
    } catch (error) {
      this.hopeless.add(position);
      this.change(position, (result) => ({ ...result, obstacle: (error as Error).message }));
    }
  }

  private async withRetries(testCase: TestCase): Promise<CaseRun> {
    for (const delay of RETRY_DELAYS_MS) {
      const run = await runCase(testCase, this.surroundings, this.throttle);
      if (run.kind !== "failed" || !isWorthRetrying(run)) return run;
      this.options.onRetry?.(run);
      await sleep(delay, this.surroundings.signal);
    }
    return runCase(testCase, this.surroundings, this.throttle);
  }

  private noteUnanswered(position: number, run: Unanswered): void {
    const obstacle = this.options.explain(run);
    const status = run.turn.exchange.response?.status;
    if (run.kind === "refused") this.hopeless.add(position);
    this.change(position, (result) => ({ ...result, obstacle }));
    const refusesAll = run.kind === "refused" && !ABOUT_ONE_REQUEST.has(status ?? 0);
    const isAbsent = status === undefined && !this.hasScored;
    const keepsFailing = ++this.unansweredInARow >= MOST_UNANSWERED_IN_A_ROW;
    if (refusesAll || isAbsent || keepsFailing || status === 429) this.giveUp.abort(obstacle);
  }

  private change(position: number, edit: (result: CaseResult) => CaseResult): void {
    const result = edit(this.results[position] as CaseResult);
    this.results[position] = result;
    this.options.onResult?.(result, position);
  }
}

/** A rate limit has been retried already, and a time limit would take as long again. */
function isWorthRetrying({ turn: { exchange } }: Unanswered): boolean {
  return exchange.response?.status !== 429 && !["interrupted", "too-large"].includes(exchange.ending.kind);
}
