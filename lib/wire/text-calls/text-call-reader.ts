import type { Span } from "@/lib/json/span";
import type { TextCalling } from "@/lib/session/calling";
import type { TracedPart } from "../assembler";
import type { Trace } from "../reading";
import { firstEndAfter } from "../trace";
import type { PieceReader } from "./piece";
import { PromptedReader } from "./prompted";
import { readIntent } from "./structured";
import { AfterThinking, THINKING_OPENER } from "./thinking";

/** Splits the text parts of a response into what the model says and the calls that it wrote there. */
export class TextCallReader {
  private readonly readers: { reader: PieceReader; text: string }[] = [];

  constructor(private readonly calling: TextCalling) {}

  split(parts: TracedPart[], isOver: boolean): TracedPart[] {
    let ordinal = 0;
    return parts.flatMap((traced) => {
      const { part, trace } = traced;
      if (part.kind !== "text" || !part.text || !trace) return [traced];
      return this.readerOf(ordinal++, part.text)
        .read(part.text, isOver)
        .map((piece) => ({
          part: piece.part,
          trace: piece.span && traceWithin(trace, piece.span),
          frame: trace.frames[firstEndAfter(trace.ends, piece.start)],
        }));
    });
  }

  /** A reader goes on where it stopped, but a later frame can replace a text instead of adding to it. */
  private readerOf(ordinal: number, text: string): PieceReader {
    const known = this.readers[ordinal];
    const reader = known && text.startsWith(known.text) ? known.reader : this.newReader();
    this.readers[ordinal] = { reader, text };
    return reader;
  }

  private newReader(): PieceReader {
    const { calling } = this;
    if (calling.kind === "structured") return new AfterThinking({ read: readIntent });
    const reader = new PromptedReader(calling.opener, calling.closer);
    return calling.opener === THINKING_OPENER ? reader : new AfterThinking(reader);
  }
}

function traceWithin({ frames, ends }: Trace, { start, end }: Span): Trace {
  const first = firstEndAfter(ends, start);
  const afterLast = end > start ? firstEndAfter(ends, end - 1) + 1 : first;
  return {
    frames: frames.slice(first, afterLast),
    ends: ends.slice(first, afterLast).map((at) => Math.min(at, end) - start),
  };
}
