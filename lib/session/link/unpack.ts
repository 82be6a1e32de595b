import { isTooDeep } from "@/lib/json/depth";
import { endOfString } from "@/lib/json/tokens";
import { isObject } from "@/lib/json/value";
import { MAX_BYTES } from "../limits";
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
import { damaged, overLimit } from "./refusals";
import { TapeReader } from "./tape";

/** A value takes memory even when it has no text, so values have a share of the limit too. */
const MAX_VALUES = MAX_BYTES / 10;

/** The JSON value that `pack` was given. Everything is counted against the limit before it is built. */
export function unpack(bytes: Uint8Array): unknown {
  let start = 0;
  const nextSection = (): Uint8Array => {
    const end = bytes.indexOf(SECTION_END, start);
    if (end === -1) throw damaged();
    const section = bytes.subarray(start, end);
    start = end + 1;
    return section;
  };
  const utf8 = new TextDecoder("utf-8", { fatal: true });
  const tree = utf8.decode(nextSection());
  const noise = utf8.decode(nextSection());
  const lengths = new TapeReader(nextSection());
  const steps = new TapeReader(nextSection());
  return new Unpacker(noise, lengths, steps).parse(tree);
}

class Unpacker {
  private readonly longStrings: string[] = [];
  private noiseUsed = 0;
  private characters = 0;
  private values = 0;

  constructor(
    private readonly noise: string,
    private readonly lengths: TapeReader,
    private readonly steps: TapeReader,
  ) {}

  parse(tree: string): unknown {
    for (let at = 0; at < tree.length; at++) {
      const character = tree[at];
      if (character === '"') at = endOfString(tree, at) - 1;
      else if (character === ",") this.spend(1, 0);
      // An empty object takes several times the memory of a number.
      else if (character === "{" || character === "[") this.spend(4, 0);
    }
    if (isTooDeep(tree)) throw damaged();
    return this.expand(JSON.parse(tree));
  }

  private spend(values: number, characters: number): void {
    this.values += values;
    this.characters += characters;
    if (this.values > MAX_VALUES || this.characters > MAX_BYTES) throw overLimit();
  }

  private expand(node: unknown): unknown {
    if (typeof node === "string") return this.remember(this.literal(node));
    if (isObject(node)) return Object.fromEntries(Object.entries(node).map(([key, item]) => [key, this.expand(item)]));
    if (!Array.isArray(node)) return node;
    if (!isInstruction(node)) return node.map((item) => this.expand(item));
    const [instruction, ...operands] = node;
    switch (instruction) {
      case PLAIN_ARRAY:
        return operands.map((item) => this.expand(item));
      case NUMBER_LIST:
        this.spend(asCount(operands[0]), 0);
        return this.steps.readSteps(operands[0]);
      case EARLIER_STRING:
        return this.literal(this.longStrings[asCount(operands[0])]);
      case JOINED_STRING:
        return this.remember(operands.map((part) => this.part(part)).join(""));
      default:
        throw damaged();
    }
  }

  private literal(text: unknown): string {
    if (typeof text !== "string") throw damaged();
    this.spend(0, text.length);
    return text;
  }

  private remember(text: string): string {
    if (text.length >= LONG_STRING) this.longStrings.push(text);
    return text;
  }

  private part(part: string | Table): string {
    if (!Array.isArray(part)) return this.literal(part);
    const [rows, ...fields] = part;
    this.spend(asCount(rows) * (fields.length + 1), 0);
    const columns = fields.map((field) => this.cells(field, rows));
    const pieces: unknown[] = [];
    for (let row = 0; row < rows; row++) for (const column of columns) pieces.push(column[row]);
    return pieces.join("");
  }

  private cells(field: Field, rows: number): string[] {
    if (typeof field === "string") {
      this.spend(0, field.length * rows);
      return new Array(rows).fill(field);
    }
    if (field === COUNTER_COLUMN) return this.steps.readSteps(rows).map((value) => this.literal(String(value)));
    const isNoise = field === NOISE_COLUMN;
    const text = isNoise ? this.noise : field[0];
    let end = isNoise ? this.noiseUsed : 0;
    const cells = Array.from({ length: rows }, () => {
      const start = end;
      const length = this.lengths.read();
      end = length === ONE_WORD ? endOfWord(text, start) : start + length - 1;
      return this.literal(text.substring(start, end));
    });
    if (end > text.length) throw damaged();
    if (isNoise) this.noiseUsed = end;
    return cells;
  }
}

function asCount(value: unknown): number {
  if (!Number.isSafeInteger(value) || (value as number) < 0) throw damaged();
  return value as number;
}
