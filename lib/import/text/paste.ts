import type { JsonEdit } from "@/lib/json/edit-types";
import type { JsonPath, JsonSource } from "@/lib/json/source";
import type { Span } from "@/lib/json/span";

/** Its message says why nothing could be taken from the text, with the line where there is one. */
export class UnreadablePaste extends Error {}

/** The data in a pasted text. Every span is in the text as it was pasted. */
export interface Paste {
  /** `json-values` are several that do not each have just a line to themselves. */
  syntax: "json" | "json-lines" | "json-values" | "python" | "javascript" | "curl" | "text";
  /** The value, or a list of them if there are several. Undefined if the text is prose or only streams. */
  root?: JsonSource;
  /** Of the value at `path`, or of the nearest one that holds it. */
  spanOf(path: JsonPath): Span;
  /** The whole pasted text with these changes, in its own syntax and layout. Undefined if they cannot be made. */
  edited(edits: JsonEdit[]): string | undefined;
  /** The data in the string at `path`, if it holds any. */
  inner(path: JsonPath): Paste | undefined;
  /** The name that the object at `path` was printed with, as in `AIMessage(…)` or `AIMessage {…}`. */
  classOf(path: JsonPath): string | undefined;
  /**
   * Each run of server-sent events. `text` is without the prefixes that a logger put before its lines, and has the
   * blank lines that were lost. `spanOf` finds a part of `text` in the pasted text.
   */
  streams: { span: Span; text: string; spanOf(part: Span): Span }[];
  /** What curl commands, request lines and status lines say. */
  urls: { span: Span; url: string }[];
  statuses: { span: Span; status: number }[];
  /** Where the logger left something out. The value there is null, or as much as was printed. */
  cuts: { span: Span; path: JsonPath; message: string }[];
  /** The requests in a script that would need evaluating, each at the code that is the cause. */
  unreadRequests: { span: Span; cause: string }[];
  /** It holds only what a script assigns or passes on: no request and no output. */
  hasOnlyIngredients: boolean;
}
