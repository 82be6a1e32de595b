import { type Cursor, Markers, type Read } from "./cursor";

const OPENERS = ["{", "[", "("];
const CLOSERS = ["}", "]", ")"];

/** Reads from a bracket to its partner, whatever is between them. */
export class BracketReader {
  private readonly outside: Markers;
  private readonly inside: Map<string, Markers>;

  /** A broken value ends at one of the `stops`. In a string, a stop counts only after a raw line break. */
  constructor(
    quotes: string[],
    private readonly stops: string[],
  ) {
    this.outside = new Markers(...OPENERS, ...CLOSERS, ...quotes, ...stops);
    const onNewLine = stops.map((stop) => `\n${stop}`);
    this.inside = new Map(quotes.map((quote) => [quote, new Markers(quote, "\\\\", `\\${quote}`, ...onNewLine)]));
  }

  *read(cursor: Cursor): Read<string> {
    let value = "";
    let depth = 0;
    let inString: Markers | undefined;
    do {
      const { text, marker } = yield* cursor.takeUntil(inString ?? this.outside);
      value += text;
      if (marker === undefined) return this.withoutLastStop(value);
      if (this.stops.includes(marker.trimStart())) return value.trimEnd();
      value += cursor.take(marker.length);
      if (this.inside.has(marker)) inString = inString ? undefined : this.inside.get(marker);
      else if (OPENERS.includes(marker)) depth++;
      else if (CLOSERS.includes(marker)) depth--;
    } while (depth > 0);
    return value;
  }

  /** A string that never closes runs over the delimiter. */
  private withoutLastStop(value: string): string {
    const trimmed = value.trimEnd();
    const stop = this.stops.find((candidate) => trimmed.endsWith(candidate));
    return stop ? trimmed.slice(0, -stop.length) : value;
  }
}
