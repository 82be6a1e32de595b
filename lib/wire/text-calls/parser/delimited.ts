import { BracketReader } from "./brackets";
import type { Syntax, WrittenCall } from "./call-parser";
import { readJsonCalls } from "./json-calls";

/** Calls as JSON between two delimiters. The closing one may be missing, since it is often a stop sequence. */
export function delimited<Form>(form: Form, opener: string, closer: string): Syntax<Form> {
  const style = { brackets: new BracketReader(['"'], [closer, opener]), isAnnounced: true };
  return {
    openers: [opener],
    *read(cursor) {
      cursor.take(opener.length);
      const calls: WrittenCall[] = [];
      do {
        const found = yield* readJsonCalls(cursor, style);
        if (found.length === 0) break;
        for (const call of found) calls.push(call);
        yield* cursor.skip(",");
      } while ((yield* cursor.peek()) === "{");
      if (calls.length > 0) yield* cursor.skip(closer);
      return { form, calls };
    },
  };
}
