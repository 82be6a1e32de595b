import variant from "@jitl/quickjs-wasmfile-release-sync";
import {
  newQuickJSWASMModuleFromVariant,
  newVariant,
  type QuickJSContext,
  type QuickJSHandle,
  type QuickJSWASMModule,
} from "quickjs-emscripten-core";
import type { JsonSource } from "@/lib/json/source";
import { clipped } from "@/lib/schema/wording";
import { MEMORY_LIMIT_MB, TIME_LIMIT_MS, TOO_SLOW } from "../limits";
import type { MockOutcome } from "../mock";
import { describeFault, FILE_NAME, OUT_OF_MEMORY, TOO_DEEP } from "./faults";
import { HARNESS, literalOf, type Report, wrapBody } from "./guest";
import { readProgram } from "./program";

const PAGES_PER_MB = 16;
/** The least that this build of QuickJS starts with. */
const INITIAL_MB = 16;
/** With much more, the host's stack overflows before QuickJS notices. */
const STACK_BYTES = 64 * 1024;
const MOST_LOG_LINES = 100;
const LONGEST_LOG_LINE = 2000;

let unused: QuickJSWASMModule | undefined;

/** QuickJS's own memory limit misses many small allocations. The size of its WebAssembly memory misses none. */
function newEngine(): Promise<QuickJSWASMModule> {
  const size = { initial: INITIAL_MB * PAGES_PER_MB, maximum: MEMORY_LIMIT_MB * PAGES_PER_MB };
  return newQuickJSWASMModuleFromVariant(newVariant(variant, { wasmMemory: new WebAssembly.Memory(size) }));
}

export async function prepareSandbox(): Promise<void> {
  unused ??= await newEngine();
}

/** Each call gets an engine of its own, which is dropped whole: nothing carries over, and no handle needs freeing. */
export async function runFunction(code: string, args: JsonSource, callNumber: number): Promise<MockOutcome> {
  if (code.trim() === "") return { kind: "no-answer", reason: "The function is empty." };
  const { body, problem } = readProgram(code);
  if (body === undefined) return failed(problem);
  const prepared = unused;
  unused = undefined;
  const run = new Run(prepared ?? (await newEngine()));
  const outcome = run.outcomeOf(body, args, callNumber);
  return run.logs.length > 0 ? { ...outcome, logs: run.logs } : outcome;
}

const failed = (message: string): MockOutcome => ({ kind: "failed", message });

class Run {
  readonly logs: string[] = [];
  private readonly context: QuickJSContext;
  private readonly deadline = performance.now() + TIME_LIMIT_MS;
  private wasInterrupted = false;

  constructor(private readonly engine: QuickJSWASMModule) {
    const runtime = engine.newRuntime();
    runtime.setMaxStackSize(STACK_BYTES);
    runtime.setInterruptHandler(() => {
      this.wasInterrupted = performance.now() > this.deadline;
      return this.wasInterrupted;
    });
    this.context = runtime.newContext();
  }

  outcomeOf(body: string, args: JsonSource, callNumber: number): MockOutcome {
    try {
      const outcome = this.call(body, args, callNumber);
      return this.wasInterrupted ? failed(TOO_SLOW.function) : outcome;
    } catch (error) {
      // The engine itself gave way.
      if (error instanceof RangeError) return failed(`The function failed: ${TOO_DEEP}.`);
      return failed(this.hasGrown() ? OUT_OF_MEMORY : `The function failed: ${(error as Error).message}.`);
    }
  }

  private call(body: string, args: JsonSource, callNumber: number): MockOutcome {
    const { context } = this;
    const harness = context.evalCode(HARNESS, "harness.js", { type: "global" }).unwrap();
    const mock = context.evalCode(wrapBody(body), FILE_NAME, { type: "global" });
    if (mock.error) return this.fault(mock.error);
    const values = context.evalCode(`(${literalOf(args)})`, "arguments.js", { type: "global" }).unwrap();
    const print = context.newFunction("print", (line) => this.log(line));
    const given = [mock.value, values, context.newNumber(callNumber), print];
    const promise = context.callFunction(harness, context.undefined, given);
    if (promise.error) return this.fault(promise.error);
    while (context.runtime.hasPendingJob() && !this.wasInterrupted) {
      const jobs = context.runtime.executePendingJobs(1);
      if (jobs.error) return this.fault(jobs.error);
    }
    const state = context.getPromiseState(promise.value);
    if (state.type === "rejected") return this.fault(state.error);
    if (state.type === "pending") return failed("The function is waiting for a promise that never settles.");
    return outcomeFrom(JSON.parse(context.getString(state.value)));
  }

  private log(line: QuickJSHandle): void {
    const { logs } = this;
    if (logs.length > MOST_LOG_LINES) return;
    if (logs.length === MOST_LOG_LINES) {
      logs.push(`… Only the first ${MOST_LOG_LINES} lines are kept.`);
      return;
    }
    logs.push(clipped(this.context.getString(line), LONGEST_LOG_LINE));
  }

  private fault(error: QuickJSHandle): MockOutcome {
    if (this.wasInterrupted) return failed(TOO_SLOW.function);
    const thrown: unknown = this.context.dump(error);
    // With no room left for an error or its description, nothing comes out.
    return failed(!thrown && this.hasGrown() ? OUT_OF_MEMORY : describeFault(thrown));
  }

  private hasGrown(): boolean {
    return this.engine.getWasmMemory().buffer.byteLength > INITIAL_MB * 2 ** 20;
  }
}

function outcomeFrom(report: Report): MockOutcome {
  if (report.ending === "nothing") return failed("The function returned nothing. Return a string or a JSON value.");
  if (report.ending === "printed-arguments") {
    return failed(
      "The function printed its arguments as `[object Object]`. It gets the arguments as one: `({ city }) => …`.",
    );
  }
  const isError = report.ending === "threw";
  return {
    kind: "result",
    content: { text: report.text, isError },
    how: isError ? "thrown by the function" : "from the function",
  };
}
