import type { TextChange } from "@/lib/json/edit-entries";
import { styleOf, writeValue } from "@/lib/json/edit-style";
import { applyChanges, inOrder, treeChanges } from "@/lib/json/edit-tree";
import type { JsonEdit } from "@/lib/json/edit-types";
import { nodeAt, parseTyped } from "@/lib/json/source";
import type { Span } from "@/lib/json/span";
import { headOf } from "./log-lines";
import { indexOrEnd } from "./outline";
import { spanOfNode, type Value } from "./value";

/** The pasted text with these edits to its data, which is the one value or else the list of them. */
export function editedText(pasted: string, values: Value[], edits: JsonEdit[]): string | undefined {
  const byValue = new Map<Value, JsonEdit[]>();
  const groups: (TextChange[] | undefined)[] = [];
  for (const edit of edits) {
    const isOnList = values.length > 1 && edit.path.length === 1 && edit.op !== "set";
    const value = values[values.length > 1 ? Number(edit.path[0]) : 0];
    if (isOnList) groups.push(lineChanges(pasted, values, edit));
    else if (!value) return undefined;
    else {
      if (!byValue.has(value)) byValue.set(value, []);
      byValue.get(value)?.push(values.length > 1 ? { ...edit, path: edit.path.slice(1) } : edit);
    }
  }
  for (const [value, own] of byValue) groups.push(valueChanges(value, own));
  const changes = groups.every((group) => group !== undefined) ? inOrder(groups.flat()) : undefined;
  return changes && applyChanges(pasted, changes);
}

function valueChanges({ excerpt, node, notation, breaksOffAt }: Value, edits: JsonEdit[]): TextChange[] | undefined {
  const addsPair = ({ path }: JsonEdit): boolean =>
    !nodeAt(node, path) && (nodeAt(node, path.slice(0, -1)) as Value["node"] | undefined)?.isPairs === true;
  if (breaksOffAt !== undefined || edits.some(addsPair)) return undefined;
  return treeChanges(excerpt.text, node, notation, edits)?.map(excerpt.changeOf);
}

/** Adds or removes one of several values. Each must have its lines to itself, as in JSON Lines. */
function lineChanges(pasted: string, values: Value[], edit: JsonEdit): TextChange[] | undefined {
  const index = Number(edit.path[0]);
  const isAtEnd = edit.op === "insert" && index === values.length;
  const neighbour = values[isAtEnd ? index - 1 : index];
  if (!neighbour) return undefined;
  const span = spanOfNode(neighbour, neighbour.node);
  const head = headOf(pasted, span.start);
  const lineEnd = indexOrEnd(pasted, "\n", span.end);
  if (/[{}]/.test(head) || !/^,?\s*$/.test(pasted.slice(span.end, lineEnd))) return undefined;
  const lines: Span = { start: span.start - head.length, end: Math.min(pasted.length, lineEnd + 1) };
  if (edit.op === "remove") return [{ ...lines, text: "" }];
  const added = edit.op === "insert" ? parseTyped(edit.json).source : undefined;
  if (!added) return undefined;
  const { excerpt, node, notation } = neighbour;
  const line = head + writeValue(added, styleOf(excerpt.text, node, notation));
  const lineBreak = pasted.includes("\r\n") ? "\r\n" : "\n";
  const at = isAtEnd ? lines.end : lines.start;
  return [{ start: at, end: at, text: isAtEnd && lineEnd === pasted.length ? lineBreak + line : line + lineBreak }];
}
