import { isObject } from "@/lib/json/value";
import { concatenate } from "./bytes";
import {
  COUNTER_COLUMN,
  EARLIER_STRING,
  endOfWord,
  type Field,
  isInstruction,
  JOINED_STRING,
  LONG_STRING,
  NOISE_COLUMN,
  NUMBER_LIST,
  ONE_WORD,
  PLAIN_ARRAY,
  SECTION_END,
  type Table,
} from "./layout";
import { findRuns, type Run } from "./runs";
import { LARGEST_ON_TAPE, TapeWriter } from "./tape";

const SHORTEST_NUMBER_LIST = 4;
const FEWEST_ROWS = 3;
/** Denser tables gain little, and could use up the unpacker's allowance of values. */
const FEWEST_CHARACTERS_PER_CELL = 12;
const COUNTER = /^(?:0|[1-9]\d{0,14})$/;

/** Any JSON value as four sections, each with one kind of content, which compress far better than the JSON. */
export function pack(value: unknown): Uint8Array {
  const packer = new Packer();
  const tree = JSON.stringify(packer.pack(value));
  const utf8 = new TextEncoder();
  const sections = [utf8.encode(tree), utf8.encode(packer.noise), packer.lengths.bytes, packer.steps.bytes];
  return concatenate(sections.flatMap((section) => [section, [SECTION_END]]));
}

class Packer {
  noise = "";
  readonly lengths = new TapeWriter();
  readonly steps = new TapeWriter();
  private readonly longStrings = new Map<string, number>();

  pack(value: unknown): unknown {
    if (typeof value === "string") return this.packString(value);
    if (Array.isArray(value)) return this.packArray(value);
    if (!isObject(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, this.pack(member)]));
  }

  private packArray(items: unknown[]): unknown[] {
    if (items.length >= SHORTEST_NUMBER_LIST && items.every(fitsOnTape)) {
      this.steps.writeSteps(items);
      return [NUMBER_LIST, items.length];
    }
    const packed = items.map((item) => this.pack(item));
    return isInstruction(packed) ? [PLAIN_ARRAY, ...packed] : packed;
  }

  private packString(text: string): unknown {
    if (text.length < LONG_STRING) return text;
    const earlier = this.longStrings.get(text);
    if (earlier !== undefined) return [EARLIER_STRING, earlier];
    this.longStrings.set(text, this.longStrings.size);

    const parts: (string | Table)[] = [];
    let packedTo = 0;
    for (const run of findRuns(text).filter(isWorthATable)) {
      parts.push(text.slice(packedTo, run.start), this.packRun(run));
      packedTo = run.end;
    }
    return parts.length === 0 ? text : [JOINED_STRING, ...parts, text.slice(packedTo)];
  }

  private packRun({ rows, slots }: Run): Table {
    const fields: Field[] = [];
    let constant = "";
    for (const slot of slots) {
      if (typeof slot === "string") {
        constant += slot;
      } else {
        fields.push(constant, this.packColumn(slot));
        constant = "";
      }
    }
    return [rows, ...fields, constant];
  }

  private packColumn(cells: string[]): Field {
    if (cells.every((cell) => COUNTER.test(cell))) {
      this.steps.writeSteps(cells.map(Number));
      return COUNTER_COLUMN;
    }
    // Joined, the deltas of a stream are the text that the next request repeats.
    const text = cells.join("");
    const isNoise = looksRandom(text);
    let start = 0;
    for (const { length } of cells) {
      this.lengths.write(!isNoise && start + length === endOfWord(text, start) ? ONE_WORD : length + 1);
      start += length;
    }
    if (!isNoise) return [text];
    this.noise += text;
    return NOISE_COLUMN;
  }
}

function fitsOnTape(value: unknown): value is number {
  return typeof value === "number" && Number.isInteger(value) && value >= 0 && value <= LARGEST_ON_TAPE;
}

function isWorthATable({ start, end, rows, slots }: Run): boolean {
  const columns = slots.filter((slot) => typeof slot !== "string").length;
  const cellsPerRow = 2 * columns + 2;
  return rows >= FEWEST_ROWS && end - start >= rows * cellsPerRow * FEWEST_CHARACTERS_PER_CELL;
}

/** Such as OpenAI's `obfuscation` padding, which would spoil the statistics of the text around it. */
function looksRandom(text: string): boolean {
  return !/\W/.test(text) && /[A-Z]/.test(text) && /\d/.test(text);
}
