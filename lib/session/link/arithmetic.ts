import { CERTAIN, Predictor } from "./predictor";
import { PRIMER } from "./primer";

/** A binary arithmetic coder's interval. It narrows with each bit, and gives up a byte when both ends start with it. */
class Interval {
  private low = 0;
  private high = 0xffffffff;

  constructor(private readonly onByte: (byte: number) => void) {}

  /** A 1 takes the interval up to and including this, and a 0 takes the rest. */
  split(probability: number): number {
    return this.low + Math.floor(((this.high - this.low) * probability) / CERTAIN);
  }

  narrow(split: number, bit: number): void {
    if (bit === 1) this.high = split;
    else this.low = split + 1;
    while (this.low >>> 24 === this.high >>> 24) {
      this.onByte(this.low >>> 24);
      this.low = (this.low << 8) >>> 0;
      this.high = ((this.high << 8) | 255) >>> 0;
    }
  }

  /** Followed by zeros, this byte lies inside the interval. */
  get lastByte(): number {
    return this.high >>> 24;
  }
}

export function encodeArithmetic(bytes: Uint8Array): Uint8Array {
  const coded: number[] = [];
  const interval = new Interval((byte) => coded.push(byte));
  const predictor = primedPredictor(bytes.length);
  forEachBit(bytes, (bit) => {
    interval.narrow(interval.split(predictor.predict()), bit);
    predictor.learn(bit);
  });
  coded.push(interval.lastByte);
  return new Uint8Array(coded);
}

export function decodeArithmetic(coded: Uint8Array, size: number): Uint8Array {
  let read = 0;
  let point = 0;
  const readByte = (): void => {
    point = ((point << 8) | (coded[read++] ?? 0)) >>> 0;
  };
  while (read < 4) readByte();
  const interval = new Interval(readByte);
  const predictor = primedPredictor(size);
  return new Uint8Array(size).map(() => {
    let byte = 0;
    for (let position = 0; position < 8; position++) {
      const split = interval.split(predictor.predict());
      const bit = point <= split ? 1 : 0;
      interval.narrow(split, bit);
      predictor.learn(bit);
      byte = byte * 2 + bit;
    }
    return byte;
  });
}

function primedPredictor(size: number): Predictor {
  const predictor = new Predictor(PRIMER.length + size + 1);
  forEachBit(PRIMER, (bit) => {
    predictor.predict();
    predictor.learn(bit);
  });
  return predictor;
}

function forEachBit(bytes: Uint8Array, visit: (bit: number) => void): void {
  for (const byte of bytes) for (let shift = 7; shift >= 0; shift--) visit((byte >> shift) & 1);
}
