import { MASK, type Masker } from "@/lib/session/secrets";
import type { HeaderList } from "@/lib/session/types";
import { FrameSplitter } from "@/lib/wire/frames";
import { ResponseReader } from "@/lib/wire/reader";
import type { Reading } from "@/lib/wire/reading";
import type { Outgoing } from "./address";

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

/** Frames, masks and reads a body's text, and reports it in batches. */
export class Intake {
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
    private readonly response: Pick<Response, "status" | "ok" | "headers">,
    { wire, route, calling }: Pick<Outgoing, "wire" | "route" | "calling">,
    private readonly mask: Masker,
    private readonly elapsed: () => number,
    private readonly onProgress: (progress: Progress) => void,
  ) {
    this.reader = new ResponseReader(wire, calling);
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
    this.report(true);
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

  private report(isOver = false): void {
    const started = performance.now();
    clearTimeout(this.timer);
    this.timer = undefined;
    this.passOn(this.reader.reading(isOver));
    this.reportCostMs = performance.now() - started;
  }

  private passOn(reading: Reading | undefined): void {
    const { headers, frameTimes, masked } = this;
    const text = this.frames.join("");
    this.frames = [];
    this.frameTimes = [];
    this.unreportedLength = 0;
    this.onProgress({ status: this.response.status, headers, text, frameTimes, masked, reading });
  }
}
