import type { IncomingMessage, ServerResponse } from "node:http";
import { wireOfUrl } from "@/lib/import/recognise/target";
import { Joiner } from "@/lib/import/recording/joiner";
import { firstLineOf, lineOf } from "@/lib/import/recording/journal";
import type { Status } from "@/lib/import/recording/protocol";
import { emptySession } from "@/lib/session/create";
import type { Ending, WireId } from "@/lib/session/types";
import { printable } from "../printable";
import { refuseApp } from "../server/app-error";
import { maskedPath } from "./credentials";
import { exchangeOf } from "./exchange-of";
import { passThrough, type Traffic } from "./pass-through";
import type { RecordingFile } from "./recording-file";

/** These take a model's request, and give no turn. */
const NO_TURN = /\/(count_tokens|batches|count-tokens:\w+)\/?$|\/threads\//;
/** Parsing resolves a plain `..`. This is one that the upstream might still decode, however often it is encoded. */
const HIDDEN_STEP_UP = /(\/|%(25)*(2f|5c))(\.|%(25)*2e){2}/i;

interface Kept {
  outcome: string;
  /** As it was recorded. */
  ending?: Ending;
}

const NO_MODEL_REQUEST: Kept = { outcome: "not recorded: it is no request for a model's turn." };

/** Stands between an app and its provider, and keeps what they say in a file and for the pages that watch. */
export class Recorder {
  private readonly joiner = new Joiner();
  private readonly lines: string[] = [];
  private readonly watchers = new Set<ServerResponse>();
  private readonly status: Status = { inFlight: 0 };

  constructor(
    private readonly upstream: string,
    private readonly file: Pick<RecordingFile, "append">,
    private readonly report: (line: string) => void,
  ) {
    this.write(firstLineOf({ ...emptySession(), title: `Recording of ${new URL(upstream).host}` }));
  }

  /** The app's base URL has the upstream's path, so that nothing in a request is rewritten. */
  get basePath(): string {
    return this.upstream.slice(new URL(this.upstream).origin.length);
  }

  async handle(incoming: IncomingMessage, outgoing: ServerResponse): Promise<void> {
    const url = incoming.url?.startsWith("/") && new URL(new URL(this.upstream).origin + incoming.url);
    if (!url || !`${url.origin}${url.pathname}/`.startsWith(`${this.upstream}/`) || HIDDEN_STEP_UP.test(url.pathname)) {
      return refuseApp(
        outgoing,
        404,
        `toolfiddle record passes on only what is under its base URL's path, ${this.basePath}/.`,
      );
    }
    const wire = incoming.method === "POST" && !NO_TURN.test(url.pathname) ? wireOfUrl(url.href) : undefined;
    if (wire) this.tell({ inFlight: this.status.inFlight + 1 });
    await passThrough(url, incoming, outgoing, (traffic) => {
      const { response, durationMs } = traffic;
      const { outcome, ending = traffic.ending } = wire ? this.keep(wire, traffic) : NO_MODEL_REQUEST;
      const answer = [response?.statusCode, ending.kind !== "complete" && ending.kind].filter(Boolean).join(" ");
      const path = maskedPath(url.pathname, incoming.headers);
      this.report(printable(`${incoming.method} ${path} ${answer} in ${durationMs} ms, ${outcome}`));
      if (wire) this.tell({ inFlight: this.status.inFlight - 1 });
    });
  }

  watch(outgoing: ServerResponse): void {
    outgoing.writeHead(200, { "content-type": "application/jsonl", "cache-control": "no-store" });
    for (const line of this.lines) outgoing.write(line);
    this.watchers.add(outgoing);
    outgoing.on("close", () => this.watchers.delete(outgoing));
    this.tell({});
  }

  /** Whatever goes wrong here, the app's traffic goes on. */
  private keep(wire: WireId, traffic: Traffic): Kept {
    if (this.status.problem) return { outcome: `not recorded: ${this.status.problem}` };
    let line: string;
    let ending: Ending;
    try {
      const { passed, mask } = exchangeOf(wire, traffic);
      line = lineOf(this.joiner.add(passed, mask));
      ending = passed.ending;
    } catch (error) {
      return { outcome: `not recorded: ${(error as Error).message}` };
    }
    try {
      this.write(line);
      return { outcome: "recorded.", ending };
    } catch (error) {
      // Later lines would build on this one.
      this.tell({ problem: (error as Error).message });
      return { outcome: `not recorded: ${this.status.problem}` };
    }
  }

  private write(line: string): void {
    this.file.append(line);
    this.lines.push(line);
    for (const watcher of this.watchers) watcher.write(line);
  }

  private tell(change: Partial<Status>): void {
    Object.assign(this.status, change);
    for (const watcher of this.watchers) watcher.write(`${JSON.stringify(this.status)}\n`);
  }
}
