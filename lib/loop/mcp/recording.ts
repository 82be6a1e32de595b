import { isJSONRPCErrorResponse, isJSONRPCResultResponse } from "@modelcontextprotocol/client";
import { type JsonSource, parseStrict } from "@/lib/json/source";
import { asObject, tryParse } from "@/lib/json/value";
import type { McpMessage } from "@/lib/session/types";

const MOST_SIDE_LINES = 1000;
const MOST_LATE_LINES = 20;

const MALFORMED =
  "Its answer is not a JSON-RPC response, which has `jsonrpc`, `id`, and only one of `result` and `error`.";

/** The official client passes over anything else, and goes on waiting. */
const isResponse = (value: unknown): boolean => isJSONRPCResultResponse(value) || isJSONRPCErrorResponse(value);

/** The messages of one piece of work with a server: connecting and listing, or a call. */
export class Recording {
  readonly messages: McpMessage[] = [];
  private readonly startedAt = performance.now();
  private sideLines = 0;
  /** The latest of those that were over the limit. A crash comes last. */
  private readonly lateLines: McpMessage[] = [];
  private lastRequest: { id: unknown; method: unknown; answer?: string } | undefined;
  private onFault: (fault: WireFault) => void = () => {};

  constructor(
    private readonly onMessage: (message: McpMessage) => void,
    /** Sent as they are, where the official client would write them again from parsed values. */
    readonly argumentsText?: string,
  ) {}

  add(from: McpMessage["from"], text: string): void {
    const message = { from, atMs: Math.round(performance.now() - this.startedAt), text };
    const { id, method } = asObject(tryParse(text));
    const isNotification = from === "server" && id === undefined && method !== undefined;
    if ((from === "stdout" || from === "stderr" || isNotification) && ++this.sideLines > MOST_SIDE_LINES) {
      if (!isNotification && this.lateLines.push(message) > MOST_LATE_LINES) this.lateLines.shift();
      return;
    }
    this.messages.push(message);
    this.onMessage(message);
    if (id === undefined) return;
    if (from === "client" && method !== undefined) this.lastRequest = { id, method };
    if (from === "server" && method === undefined && id === this.lastRequest?.id) this.lastRequest.answer = text;
  }

  get withLateLines(): McpMessage[] {
    return [...this.messages, ...this.lateLines];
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

  /** The stream that `sent` opened has ended. Only a request has an answer, and the server's have ids of their own. */
  requireAnswer(sent: unknown): void {
    const { id, method } = asObject(sent);
    if (id === undefined || method === undefined || id !== this.lastRequest?.id) return;
    if (this.lastRequest.answer === undefined) this.fail("Its response ended without an answer to the request.");
    else if (!isResponse(tryParse(this.lastRequest.answer))) this.fail(MALFORMED);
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
