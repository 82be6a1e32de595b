import * as monaco from "monaco-editor/editor";
import type { JsonPath, JsonSource } from "@/lib/json/source";

export function rangeOf(model: monaco.editor.ITextModel, { offset, length }: JsonSource["span"]): monaco.Range {
  return monaco.Range.fromPositions(model.getPositionAt(offset), model.getPositionAt(offset + length));
}

/** What to underline for a path: a plain value whole, but only the key or the bracket of a list or an object. */
export function rangeAtPath(model: monaco.editor.ITextModel, root: JsonSource, path: JsonPath): monaco.Range {
  const { type, span, memberSpan } = root.at(...path) ?? root;
  if (type !== "object" && type !== "array") return rangeOf(model, span);
  const lead = model.getValueInRange(
    rangeOf(model, { offset: memberSpan.offset, length: span.offset - memberSpan.offset }),
  );
  return rangeOf(model, { offset: memberSpan.offset, length: Math.max(1, lead.lastIndexOf('"') + 1) });
}
