import type { Span } from "@/lib/json/span";
import { Cursor, Markers, type Read } from "./cursor";

export interface WrittenCall {
  name: string;
  /** As written, also when it is broken or cut. A syntax that is not JSON is turned into JSON, value by value. */
  argumentsText: string;
}

export interface Written<Form> {
  /** The way of writing them that was found. */
  form: Form;
  calls: WrittenCall[];
}

export interface Syntax<Form> {
  openers: string[];
  /** Starts at the opener. What it reads without finding a call stays text, so it should give up early. */
  read(cursor: Cursor, opener: string): Read<Written<Form> | undefined>;
}

export interface CallsEvent<Form> extends Written<Form> {
  kind: "calls";
  /** Of the calls and their delimiters. */
  span: Span;
  /** The Markdown code that they stand in. */
  code?: "inline" | "fence";
}

/** The events' texts, joined, are the text that was pushed. */
export type TextEvent<Form> = ({ kind: "text" } | CallsEvent<Form>) & { text: string };

const MARKDOWN = ["```", "`", "\n"];

/** Takes calls out of text as it arrives, in one pass. Only what may be part of a call is held back. */
export class CallParser<Form> {
  private readonly cursor = new Cursor();
  private readonly byOpener: Map<string, Syntax<Form>>;
  private readonly reading = this.readAll();
  private events: TextEvent<Form>[] = [];
  private code: CallsEvent<Form>["code"];

  constructor(syntaxes: Syntax<Form>[]) {
    this.byOpener = new Map(syntaxes.flatMap((syntax) => syntax.openers.map((opener) => [opener, syntax] as const)));
  }

  push(text: string): TextEvent<Form>[] {
    this.cursor.push(text);
    return this.resume();
  }

  end(): TextEvent<Form>[] {
    this.cursor.hasEnded = true;
    return this.resume();
  }

  private resume(): TextEvent<Form>[] {
    this.reading.next();
    const { events } = this;
    this.events = [];
    return events;
  }

  private *readAll(): Read<void> {
    const { cursor } = this;
    const markers = new Markers(...this.byOpener.keys(), ...MARKDOWN);
    while (true) {
      const { marker } = cursor.advanceTo(markers);
      this.addText(cursor.flush());
      if (marker !== undefined) yield* this.readAt(marker);
      else if (cursor.hasEnded) return;
      else yield;
    }
  }

  private *readAt(marker: string): Read<void> {
    const { cursor, code } = this;
    const start = cursor.offset;
    const syntax = this.byOpener.get(marker);
    const written = syntax && (yield* syntax.read(cursor, marker));
    if (cursor.offset === start) cursor.take(marker.length);
    if (!syntax) this.followMarkdown(marker);
    if (!written?.calls.length) return;
    this.events.push({ kind: "calls", ...written, text: cursor.flush(), span: { start, end: cursor.offset }, code });
  }

  private followMarkdown(marker: string): void {
    if (marker === "```") this.code = this.code === "fence" ? undefined : "fence";
    else if (this.code === "inline") this.code = undefined;
    else if (marker === "`") this.code ??= "inline";
  }

  private addText(text: string): void {
    const last = this.events.at(-1);
    if (last?.kind === "text") last.text += text;
    else if (text) this.events.push({ kind: "text", text });
  }
}
