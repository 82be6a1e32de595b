import { MAX_BYTES } from "@/lib/session/limits";
import { createMasker, MASK, type Masker } from "@/lib/session/secrets";
import type { Ending, HeaderList } from "@/lib/session/types";
import { FrameSplitter } from "@/lib/wire/frames";
import { ResponseReader } from "@/lib/wire/reader";
import type { Reading } from "@/lib/wire/reading";
import type { Outgoing } from "./address";
import { connect } from "./connect";

/** What has arrived since the last report. */
export interface Progress {
  status: number;
  headers: HeaderList;
  /** Whole frames, joined. */
  text: string;
  frameTimes: number[];
  /** Of everything so far. The last report always has it. */
  reading?: Reading;
  masked: boolean;
}

export interface Sent {
  ending: Ending;
  durationMs: number;
}

export interface SendOptions {
  signal: AbortSignal;
  onProgress(progress: Progress): void;
  /** The simulated model takes its time, so that it can be watched. */
  paced?: boolean;
}

/** Other headers can identify an account or hold a cookie, so only their names are kept. */
const KEPT_HEADER =
  /^(content-(type|length|encoding)|transfer-encoding|cache-control|connection|keep-alive|date|server|vary|access-control-.*|retry-after(-ms)?|x-should-retry|(x-|anthropic-)?ratelimit-.*|(x-)?request-id|openai-(processing-ms|version))$/;

/** The relay writes these itself, so they say nothing about the provider. */
const RELAY_HEADER =
  /^(cache-control|content-disposition|content-security-policy|x-content-type-options|x-frame-options|referrer-policy|connection|keep-alive|transfer-encoding)$/;

const REPORT_EVERY_MS = 40;
/** Nobody can follow more frames than this between two reports, so the next one waits longer. */
const MOST_WATCHABLE_FRAMES = 200;
const BURST_REPORT_EVERY_MS = 150;
/** Whoever gets a report takes it in one task, so a burst is passed on in parts. */
const LONGEST_REPORT = 1_000_000;

/** Sends one request, with no retry, and reports the response as it arrives. */
export async function sendRequest(outgoing: Outgoing, body: string, options: SendOptions): Promise<Sent> {
  const started = performance.now();
  const elapsed = (): number => Math.round(performance.now() - started);
  const mask = createMasker(outgoing.secrets, body);
  const response = await connect(outgoing, body, options);
  const ending =
    "kind" in response
      ? response
      : await receive(response, new Intake(response, outgoing, mask, elapsed, options), options.signal);
  return { ending: ending.detail ? { ...ending, detail: mask(ending.detail, true) } : ending, durationMs: elapsed() };
}

async function receive(response: Response, intake: Intake, signal: AbortSignal): Promise<Ending> {
  const reader = response.body?.getReader();
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  let received = 0;
  let lastPause = performance.now();
  try {
    for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
      received += chunk.value.length;
      if (received > MAX_BYTES) {
        await reader?.cancel();
        return { kind: "too-large" };
      }
      intake.add(decoder.decode(chunk.value, { stream: true }));
      if (performance.now() - lastPause < REPORT_EVERY_MS) continue;
      // Buffered chunks resolve without a turn of the event loop, in which Stop and the reports would get through.
      await new Promise((resume) => setTimeout(resume));
      lastPause = performance.now();
    }
    return { kind: "complete" };
  } catch (error) {
    return signal.aborted ? { kind: "stopped" } : { kind: "dropped", detail: (error as Error).message };
  } finally {
    intake.end(decoder.decode());
  }
}

/** Frames, masks and reads a body's text, and reports it in batches. */
class Intake {
  private readonly splitter = new FrameSplitter();
  private readonly reader: ResponseReader;
  private readonly headers: HeaderList;
  private frames: string[] = [];
  private frameTimes: number[] = [];
  private unreportedLength = 0;
  private masked = false;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private reportCostMs = 0;

  constructor(
    private readonly response: Response,
    { wire, route }: Outgoing,
    private readonly mask: Masker,
    private readonly elapsed: () => number,
    private readonly options: SendOptions,
  ) {
    this.reader = new ResponseReader(wire);
    this.headers = [...response.headers]
      .filter(([name]) => route !== "relay" || !RELAY_HEADER.test(name))
      .map(([name, value]) => [name, KEPT_HEADER.test(name) ? mask(value, name !== "content-type") : MASK]);
    this.scheduleReport();
  }

  add(text: string): void {
    this.addFrames(this.splitter.push(text));
    this.scheduleReport();
  }

  end(text: string): void {
    this.addFrames([...this.splitter.push(text), ...this.splitter.end()]);
    this.report();
  }

  private addFrames(frames: string[]): void {
    const time = this.elapsed();
    const { ok } = this.response;
    for (const arrived of frames) {
      const frame = this.mask(arrived, !ok);
      this.masked ||= frame !== arrived;
      this.reader.add(frame);
      this.frames.push(frame);
      this.frameTimes.push(time);
      this.unreportedLength += frame.length;
      if (this.unreportedLength > LONGEST_REPORT) this.passOn(undefined);
    }
  }

  /** A report copies the whole reading, so they thin out as it grows and the total stays linear. */
  private scheduleReport(): void {
    const interval = this.frames.length > MOST_WATCHABLE_FRAMES ? BURST_REPORT_EVERY_MS : REPORT_EVERY_MS;
    this.timer ??= setTimeout(() => this.report(), Math.max(interval, 10 * this.reportCostMs));
  }

  private report(): void {
    const started = performance.now();
    clearTimeout(this.timer);
    this.timer = undefined;
    this.passOn(this.reader.reading());
    this.reportCostMs = performance.now() - started;
  }

  private passOn(reading: Reading | undefined): void {
    const { headers, frameTimes, masked } = this;
    const text = this.frames.join("");
    this.frames = [];
    this.frameTimes = [];
    this.unreportedLength = 0;
    this.options.onProgress({ status: this.response.status, headers, text, frameTimes, masked, reading });
  }
}
