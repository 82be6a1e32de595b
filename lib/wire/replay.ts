import { type Span, sharedEnds } from "@/lib/json/span";
import type { TextCalling } from "@/lib/session/calling";
import type { WireId } from "@/lib/session/types";
import { ResponseReader } from "./reader";
import type { Part, Reading, Trace } from "./reading";

/** Names a part by its kind and its place among that kind, which stay the same while parts of other kinds arrive. */
export type PartKey = string;

export function keyedParts(parts: Part[]): Map<PartKey, Part> {
  const counts = new Map<string, number>();
  return new Map(
    parts.map((part) => {
      const ordinal = counts.get(part.kind) ?? 0;
      counts.set(part.kind, ordinal + 1);
      return [`${part.kind} ${ordinal}`, part];
    }),
  );
}

export function textOfPart(part: Part): string {
  if (part.kind === "call") return part.argumentsText;
  return part.kind === "other" ? part.json : part.text;
}

/** What one frame added. */
export interface Addition {
  texts: Map<PartKey, Span>;
  /** Parts that it began, or gave a name, an id or a signature. */
  heads: Set<PartKey>;
  /** It brought the finish reason, the usage or an error. */
  isSummary: boolean;
}

/** What a client knew after some of the frames. */
export interface Moment {
  count: number;
  reading: Reading;
  added: Addition;
}

/** Reads a recorded response again, with the reader that read it live, and can stop after any frame. */
export class Replay {
  private reader: ResponseReader;
  private position = 0;

  constructor(
    private readonly wire: WireId,
    private readonly frames: readonly string[],
    private readonly calling?: TextCalling,
  ) {
    this.reader = new ResponseReader(wire, calling);
  }

  /** Reads at most `most` frames on the way, so that a long response does not hold up its caller. */
  approach(count: number, most: number): Moment | undefined {
    const last = Math.min(count, this.frames.length) - 1;
    if (this.position > last) {
      this.reader = new ResponseReader(this.wire, this.calling);
      this.position = 0;
    }
    const stop = Math.min(last, this.position + most);
    while (this.position < stop) this.readNext();
    if (this.position < last) return undefined;
    const before = this.reader.reading();
    if (last >= 0) this.readNext();
    const reading = this.reader.reading();
    return { count, reading, added: additionBetween(before, reading) };
  }

  /** Of the frames read so far. */
  traces(): Map<PartKey, Trace | undefined> {
    const traces = this.reader.traces();
    return new Map([...keyedParts(this.reader.reading().parts).keys()].map((key, position) => [key, traces[position]]));
  }

  private readNext(): void {
    this.reader.add(this.frames[this.position++] ?? "");
  }
}

function additionBetween(before: Reading, after: Reading): Addition {
  const summaryOf = ({ finishReason, usage, error }: Reading): string => JSON.stringify([finishReason, usage, error]);
  const addition: Addition = { texts: new Map(), heads: new Set(), isSummary: summaryOf(before) !== summaryOf(after) };
  const earlier = keyedParts(before.parts);
  for (const [key, part] of keyedParts(after.parts)) {
    const known = earlier.get(key);
    if (!known || headOf(known) !== headOf(part)) addition.heads.add(key);
    const span = insertion(known ? textOfPart(known) : "", textOfPart(part));
    if (span.end > span.start) addition.texts.set(key, span);
  }
  return addition;
}

function headOf(part: Part): string {
  if (part.kind === "call") return JSON.stringify([part.id, part.name]);
  return part.kind === "other" ? part.type : String(part.signed);
}

/** Text nearly always grows at its end. Arguments that come by path grow inside their closing brackets. */
function insertion(before: string, after: string): Span {
  if (after.startsWith(before)) return { start: before.length, end: after.length };
  const { start, end } = sharedEnds(before, after);
  return { start, end: after.length - end };
}
