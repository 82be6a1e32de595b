import type { Span } from "@/lib/json/span";
import { BracketReader } from "./parser/brackets";
import { CallParser, type Syntax, type TextEvent } from "./parser/call-parser";
import { type Piece, type PieceReader, textPiece } from "./piece";
import { membersBeside, stringAt, valueSpans } from "./values";

/** For each call, where its arguments stand in the whole text. */
type Spans = (Span | undefined)[];

/** A delimiter such as `]]` also occurs in good JSON, so it cannot tell that an object is broken. */
const JSON_PUNCTUATION = /^[\s{}[\],:"]+$/;

/** Unlike the rules' syntaxes, which recover what was meant, this takes only what the prompt asked for, as written. */
function exactSyntax(opener: string, closer: string): Syntax<Spans> {
  const stops = [closer, opener].filter((delimiter) => !JSON_PUNCTUATION.test(delimiter));
  const brackets = new BracketReader(['"'], stops);
  return {
    openers: [opener],
    *read(cursor) {
      cursor.take(opener.length);
      const calls = [];
      const spans: Spans = [];
      while ((yield* cursor.peek()) === "{") {
        const { offset } = cursor;
        const object = yield* brackets.read(cursor);
        const values = valueSpans(object);
        const name = stringAt(object, values.get("name"));
        // Nothing is taken from a block with an object that is no call, or that object would be lost.
        if (!name) return { form: [], calls: [] };
        const span = values.get("arguments") ?? values.get("parameters");
        const beside = values.size > 1 && object.endsWith("}") ? membersBeside("name", object, values) : "";
        calls.push({ name, argumentsText: span ? object.slice(span.start, span.end) : beside });
        spans.push(span && { start: offset + span.start, end: offset + span.end });
      }
      if (calls.length > 0) yield* cursor.skip(closer);
      return { form: spans, calls };
    },
  };
}

/** Calls as JSON between delimiters, taken out of the text as it arrives. */
export class PromptedReader implements PieceReader {
  private readonly syntax: Syntax<Spans>;
  private readonly parser: CallParser<Spans>;
  private readonly settled: Piece[] = [];
  private pushedLength = 0;
  private settledLength = 0;

  constructor(opener: string, closer: string) {
    this.syntax = exactSyntax(opener, closer);
    this.parser = new CallParser([this.syntax]);
  }

  read(text: string, isOver: boolean): Piece[] {
    for (const event of this.parser.push(text.slice(this.pushedLength))) {
      addEvent(this.settled, event, this.settledLength, 0);
      this.settledLength += event.text.length;
    }
    this.pushedLength = text.length;

    // The parser holds a call back until it is whole, so one that is arriving is read as if the text ended here.
    const pieces = [...this.settled];
    const ahead = new CallParser([this.syntax]);
    let start = this.settledLength;
    for (const event of [...ahead.push(text.slice(start)), ...ahead.end()]) {
      if (isOver || event.kind === "calls") addEvent(pieces, event, start, this.settledLength);
      start += event.text.length;
    }
    return pieces.filter(({ part }) => part.kind === "call" || part.text.trim() !== "");
  }
}

/** `origin` is where the event's parser began. */
function addEvent(pieces: Piece[], event: TextEvent<Spans>, start: number, origin: number): void {
  const last = pieces.at(-1);
  const isQuoted = last?.part.kind === "text" && /(?<!`)`$/.test(last.part.text.slice(-2));
  if (event.kind === "text" || isQuoted) {
    if (last?.part.kind !== "text") pieces.push(textPiece(event.text, start));
    else pieces[pieces.length - 1] = textPiece(last.part.text + event.text, last.start);
    return;
  }
  event.calls.forEach(({ name, argumentsText }, position) => {
    const span = event.form[position];
    pieces.push({
      part: {
        kind: "call",
        name,
        argumentsText,
        fromText: true,
        ...(!span && !argumentsText && { emptyMeansNoArguments: true }),
      },
      start,
      span: span && { start: origin + span.start, end: origin + span.end },
    });
  });
}
