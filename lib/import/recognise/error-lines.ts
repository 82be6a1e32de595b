import { Pasted } from "./pasted";
import type { ValueSighting } from "./sighting";

/** As in `BadRequestError: 400 Invalid schema…`. One that goes on with a body is read as data instead. */
const ERROR_LINE = /^(?:Uncaught )?[\w.]{0,80}(?:Error|Exception): (?:Error code: )?([45]\d\d) (?:- )?([A-Za-z].*)/gm;

/** Errors of which an SDK printed only the status and the message. */
export function errorLinesIn(text: string): ValueSighting[] {
  return [...text.matchAll(ERROR_LINE)].flatMap(({ 0: line, 1: status, 2: message, index: start }) => {
    const span = { start, end: start + line.length };
    const value = Pasted.standIn(JSON.stringify({ error: { message } }), () => ({ span }));
    return value ? [{ kind: "error", value, facts: { status: Number(status) } }] : [];
  });
}
