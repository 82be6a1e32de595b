import { damaged } from "./refusals";

// A tape is a run of whole numbers. A byte below 128 ends a number, and the bytes before it are digits in base 127.

const FIRST_DIGIT = 128;
const BASE = 127;

/** Differences between numbers up to this are still exact when doubled. */
export const LARGEST_ON_TAPE = 10 ** 15;

export class TapeWriter {
  private readonly written: number[] = [];

  get bytes(): Uint8Array {
    return new Uint8Array(this.written);
  }

  write(value: number): void {
    let rest = value;
    for (; rest >= FIRST_DIGIT; rest = Math.floor(rest / BASE)) this.written.push(FIRST_DIGIT + (rest % BASE));
    this.written.push(rest);
  }

  /** Each value as its step from the one before: even numbers go up and odd ones go down. */
  writeSteps(values: readonly number[]): void {
    let previous = 0;
    for (const value of values) {
      this.write(value >= previous ? (value - previous) * 2 : (previous - value) * 2 - 1);
      previous = value;
    }
  }
}

export class TapeReader {
  private at = 0;

  constructor(private readonly bytes: Uint8Array) {}

  read(): number {
    let value = 0;
    for (let scale = 1; scale <= Number.MAX_SAFE_INTEGER; scale *= BASE) {
      const byte = this.bytes[this.at++];
      if (byte === undefined) break;
      if (byte < FIRST_DIGIT) return value + byte * scale;
      value += (byte - FIRST_DIGIT) * scale;
    }
    throw damaged();
  }

  readSteps(count: number): number[] {
    let value = 0;
    return Array.from({ length: count }, () => {
      const step = this.read();
      value += step % 2 === 0 ? step / 2 : -(step + 1) / 2;
      return value;
    });
  }
}
