import { type JsonSource, parseStrict } from "@/lib/json/source";
import { asObject, tryParse } from "@/lib/json/value";
import type { McpMessage } from "@/lib/session/types";

const MOST_SIDE_LINES = 1000;

/** The messages of one piece of work with a server: connecting and listing, or a call. */
export class Recording {
  readonly messages: McpMessage[] = [];
  private readonly startedAt = performance.now();
  private sideLines = 0;
  private lastRequest: { id: unknown; method: unknown; answer?: string } | undefined;
  private onFault: (fault: WireFault) => void = () => {};

  constructor(
    private readonly onMessage: (message: McpMessage) => void,
    /** Sent as they are, where the official client would write them again from parsed values. */
    readonly argumentsText?: string,
  ) {}

  add(from: McpMessage["from"], text: string): void {
    if ((from === "stdout" || from === "stderr") && ++this.sideLines > MOST_SIDE_LINES) return;
    const message = { from, atMs: Math.round(performance.now() - this.startedAt), text };
    this.messages.push(message);
    this.onMessage(message);
    const { id, method } = asObject(tryParse(text));
    if (id === undefined) return;
    if (from === "client" && method !== undefined) this.lastRequest = { id, method };
    if (from === "server" && method === undefined && id === this.lastRequest?.id) this.lastRequest.answer = text;
  }

  get lastMethod(): unknown {
    return this.lastRequest?.method;
  }

  /** The response to the latest request, with every literal as the server wrote it. */
  answer(): JsonSource | undefined {
    const text = this.lastRequest?.answer;
    const { source, problem } = text === undefined ? {} : parseStrict(text);
    if (problem) throw new Error(`Its answer cannot be read: ${problem.message}.`);
    return source;
  }

  /** Ends the work in hand. The official client would wait for its time limit. */
  fail(sentence: string, Fault = WireFault): void {
    this.onFault(new Fault(sentence));
  }

  /** The stream that was to bring the answer to this request has ended. */
  requireAnswer(id: unknown): void {
    const isWaiting = id !== undefined && id === this.lastRequest?.id && this.lastRequest.answer === undefined;
    if (isWaiting) this.fail("Its response ended without an answer to the request.");
  }

  /** Settles as `work` does, or sooner if a fault is seen or `signal` stops it. */
  watch<Result>(signal: AbortSignal, work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
    const ending = new AbortController();
    return new Promise((resolve, reject) => {
      const stop = (): void => this.fail("It was stopped. What the server had begun may still take effect.");
      this.onFault = (fault) => {
        reject(fault);
        ending.abort("The client stopped waiting.");
      };
      if (signal.aborted) return stop();
      signal.addEventListener("abort", stop);
      work(ending.signal)
        .then(resolve, reject)
        .finally(() => signal.removeEventListener("abort", stop));
    });
  }
}

/** Its message is a sentence for the user. */
export class WireFault extends Error {}

export class LostConnection extends WireFault {}
