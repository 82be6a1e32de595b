import { type JsonPath, parseStrict } from "@/lib/json/source";
import type { JsonObject } from "@/lib/json/value";
import type { Oddities, OddityKind, Part, Trace, Usage } from "./reading";

export interface Frame {
  position: number;
  /** The JSON text that the data was parsed from. */
  json: string;
  /** False for a body that came whole. */
  isEvent: boolean;
}

export interface TracedPart {
  part: Part;
  trace?: Trace;
  /** The frame in which it began. */
  frame?: number;
}

/** What a reader notices on its way, beside the parts. */
export class Notes {
  finishFrame: number | undefined;
  private readonly seen: Oddities = {};

  oddity(kind: OddityKind, { position }: Pick<Frame, "position">, detail?: string): void {
    const known = this.seen[kind];
    if (known) known.count++;
    else this.seen[kind] = { frame: position, count: 1, detail };
  }

  /** For the index that opens a call or block, after `opened` others. */
  newIndex(index: unknown, taken: ReadonlyMap<unknown, unknown>, opened: number, frame: Frame): void {
    if (typeof index !== "number") this.oddity("missing-index", frame);
    else if (taken.has(index)) this.oddity("reused-index", frame, String(index));
    else if (index > opened) this.oddity("skipped-index", frame, String(index));
  }

  get oddities(): Oddities {
    return structuredClone(this.seen);
  }
}

/** Builds one format's response from its frames. It must accept anything in any field. */
export interface Assembler {
  add(data: JsonObject, frame: Frame): void;
  parts(): TracedPart[];
  /** The response as it would have come unstreamed, for `writeJson`. */
  assembled(): JsonObject;
  readonly finishReason: string | undefined;
  readonly usage: Usage | undefined;
  readonly ended: boolean;
}

/** A text that arrives in pieces and remembers the frame of each. */
export class GrowingText {
  text = "";
  readonly trace: Trace = { frames: [], ends: [] };

  static of(text: string, frame: Frame): GrowingText {
    const growing = new GrowingText();
    growing.add(text, frame);
    return growing;
  }

  static joined(texts: GrowingText[]): GrowingText {
    const whole = new GrowingText();
    for (const { text, trace } of texts) {
      for (const frame of trace.frames) whole.trace.frames.push(frame);
      for (const end of trace.ends) whole.trace.ends.push(whole.text.length + end);
      whole.text += text;
    }
    return whole;
  }

  add(piece: string, frame: Frame): void {
    if (piece === "") return;
    this.text += piece;
    this.trace.frames.push(frame.position);
    this.trace.ends.push(this.text.length);
  }

  toJSON(): string {
    return this.text;
  }
}

/** Appends to `owner[key]`, which from then on is a `GrowingText`. */
export function grow(owner: JsonObject, key: string, piece: unknown, frame: Frame): void {
  if (typeof piece !== "string") return;
  const existing = owner[key];
  if (existing instanceof GrowingText) existing.add(piece, frame);
  else owner[key] = GrowingText.of(piece, frame);
}

export function grown(value: unknown): GrowingText {
  return value instanceof GrowingText ? value : new GrowingText();
}

/** No part for empty text, unless a signature comes with it. */
export function textPart(kind: "text" | "reasoning" | "refusal", value: unknown, signed = false): TracedPart[] {
  const { text, trace } = grown(value);
  if (text === "" && !signed) return [];
  return [{ part: signed ? { kind, text, signed } : { kind, text }, trace, frame: trace.frames[0] }];
}

const parsedFrames = new WeakMap<Frame, ReturnType<typeof parseStrict>>();

/** A value's exact text in a frame, for arguments that come as JSON rather than in a string. */
export function exactText(frame: Frame, path: JsonPath): string {
  const parsed = parsedFrames.get(frame) ?? parseStrict(frame.json);
  parsedFrames.set(frame, parsed);
  return parsed.source?.at(...path)?.text ?? "";
}

/** Copies fields as later frames update them: a null does not erase what came before. */
export function mergeFields(target: JsonObject, fields: JsonObject, except?: ReadonlySet<string>): void {
  for (const key in fields) {
    if (except?.has(key)) continue;
    const value = fields[key];
    if (value !== null || !(key in target)) target[key] = value;
  }
}
