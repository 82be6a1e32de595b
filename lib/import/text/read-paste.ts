import { applyEdits } from "@/lib/json/edit";
import { parseTyped } from "@/lib/json/source";
import type { Paste } from "./paste";

export function readPaste(text: string): Paste {
  const root = parseTyped(text).source;
  const whole = { start: 0, end: text.length };
  return {
    syntax: root ? "json" : "text",
    root,
    spanOf(path) {
      const span = root?.at(...path)?.span;
      return span ? { start: span.offset, end: span.offset + span.length } : whole;
    },
    edited: (edits) => applyEdits(text, edits),
    inner: () => undefined,
    classOf: () => undefined,
    streams: /^(data|event):/.test(text) ? [{ span: whole, text, spanOf: (part) => part }] : [],
    urls: [],
    statuses: [],
    cuts: [],
  };
}
