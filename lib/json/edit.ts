import type { TextChange } from "./edit-entries";
import { JSON_NOTATION } from "./edit-style";
import { applyChanges, treeChanges } from "./edit-tree";
import type { JsonEdit } from "./edit-types";
import { parseTyped } from "./source";

/** The smallest changes, in order, that make these edits to JSON as people type it. Undefined if they do not fit. */
export function textChanges(text: string, edits: JsonEdit[]): TextChange[] | undefined {
  const { source } = parseTyped(text);
  return source && treeChanges(text, source.node, JSON_NOTATION, edits);
}

/** Comments, layout and every other value stay as they were written. */
export function applyEdits(text: string, edits: JsonEdit[]): string | undefined {
  const changes = textChanges(text, edits);
  return changes && applyChanges(text, changes);
}
