import type { Node } from "jsonc-parser";
import { type EntryEdits, endOf, entryChanges, spaceBefore, type TextChange } from "./edit-entries";
import { indentOfLine, type Notation, type Style, styleOf, type WrittenNode, writeValue } from "./edit-style";
import type { JsonEdit } from "./edit-types";
import { type JsonSource, nodeAt, parseTyped } from "./source";

const KEYWORD = /^(?!(?:from|in|is|if|for|not|or|and|class|def|async|import|lambda|None|True|False)$)[A-Za-z_]\w*$/;

/** The changes to `text` that make these edits to the value `root` in it, in order. Undefined if one cannot be made. */
export function treeChanges(text: string, root: Node, notation: Notation, edits: JsonEdit[]): TextChange[] | undefined {
  const editor = new TreeEditor(text, root, styleOf(text, root, notation));
  return edits.every((edit) => editor.take(edit)) ? editor.finish() : undefined;
}

/** Whether `root` has the value that the edit changes, or the list or object that it adds to. */
export function hasPlaceFor(root: Node, { op, path }: JsonEdit): boolean {
  if (path.length === 0) return op === "set";
  const holder = nodeAt(root, path.slice(0, -1));
  if (op === "remove") return nodeAt(root, path) !== undefined;
  if (holder?.type === "object") return op === "set" || (op === "rename" && nodeAt(root, path) !== undefined);
  const index = Number(path.at(-1));
  const isInList = Number.isInteger(index) && index >= 0 && index <= (holder?.children?.length ?? 0);
  return holder?.type === "array" && op !== "rename" && isInList;
}

/** Undefined if two of them overlap. */
export function inOrder(changes: TextChange[]): TextChange[] | undefined {
  const sorted = changes.toSorted((a, b) => a.start - b.start || a.end - b.end);
  return sorted.every((change, index) => change.start >= (sorted[index - 1]?.end ?? 0)) ? sorted : undefined;
}

export function applyChanges(text: string, ordered: TextChange[]): string {
  const pieces = ordered.map((change, index) => text.slice(ordered[index - 1]?.end ?? 0, change.start) + change.text);
  return pieces.join("") + text.slice(ordered.at(-1)?.end ?? 0);
}

class TreeEditor {
  private readonly replacements = new Map<Node, string>();
  private readonly entryEdits = new Map<WrittenNode, EntryEdits>();

  constructor(
    private readonly text: string,
    private readonly root: Node,
    private readonly style: Style,
  ) {}

  /** Whether the edit fits the document. */
  take(edit: JsonEdit): boolean {
    if (!hasPlaceFor(this.root, edit)) return false;
    const target = nodeAt(this.root, edit.path);
    const holder = nodeAt(this.root, edit.path.slice(0, -1)) as Node;
    const step = edit.path.at(-1) as string | number;
    if (edit.op === "remove") return this.remove(holder, step);
    if (edit.op === "rename") return this.rename(holder, step, edit.key);
    const value = parseTyped(edit.json).source;
    if (!value) return false;
    if (edit.op === "set" && target) {
      this.replacements.set(target, writeValue(value, this.style, this.indentIfSpread(target)));
      return true;
    }
    if (holder.type === "array") return this.addItem(holder, Number(step), value);
    return this.addMember(holder, String(step), value);
  }

  finish(): TextChange[] | undefined {
    const replaced = [...this.replacements].map(([node, text]) => ({ start: node.offset, end: endOf(node), text }));
    const groups = [...this.entryEdits].map(([holder, edits]) =>
      entryChanges(this.text, holder, edits, this.gapIn(holder)),
    );
    return groups.every((group) => group !== undefined) ? inOrder([...replaced, ...groups.flat()]) : undefined;
  }

  private remove(holder: Node, step: string | number): boolean {
    const { removed } = this.editsIn(holder);
    if (holder.type === "array") removed.add(Number(step));
    else for (const [index] of membersNamed(holder, step)) removed.add(index);
    return true;
  }

  private rename(holder: WrittenNode, step: string | number, key: string): boolean {
    if (holder.hasKeywords && !KEYWORD.test(key)) return false;
    for (const [, member] of membersNamed(holder, step)) {
      const [keyNode, value] = member.children as [Node, Node];
      const written = holder.hasKeywords ? key : this.style.key(key);
      // In JavaScript's `{ tools }`, the value is written elsewhere.
      const isShorthand = value.offset < member.offset && member.length === keyNode.length;
      this.replacements.set(keyNode, isShorthand ? `${written}: ${step}` : written);
    }
    return true;
  }

  private addItem(holder: Node, index: number, value: JsonSource): boolean {
    this.add(holder, index, writeValue(value, this.style, this.indentOfEntry(holder)));
    return true;
  }

  private addMember(holder: WrittenNode, key: string, value: JsonSource): boolean {
    if (holder.hasKeywords && !KEYWORD.test(key)) return false;
    const label = holder.hasKeywords ? `${key}=` : `${this.style.key(key)}:${this.style.space}`;
    this.add(holder, holder.children?.length ?? 0, label + writeValue(value, this.style, this.indentOfEntry(holder)));
    return true;
  }

  private add(holder: Node, index: number, written: string): void {
    const { added } = this.editsIn(holder);
    if (!added.has(index)) added.set(index, []);
    added.get(index)?.push(written);
  }

  private editsIn(holder: Node): EntryEdits {
    const edits = this.entryEdits.get(holder) ?? { removed: new Set(), added: new Map() };
    this.entryEdits.set(holder, edits);
    return edits;
  }

  private gapIn(holder: Node): string {
    const last = holder.children?.at(-1);
    const isOnOwnLine = last && spaceBefore(this.text, last.offset).includes("\n");
    return isOnOwnLine ? this.style.lineBreak + indentOfLine(this.text, last.offset) : this.style.space;
  }

  /** A new entry is spread over lines where its neighbours start their own, unless each of a list's takes just one. */
  private indentOfEntry(holder: Node): string | undefined {
    const last = holder.children?.at(-1);
    if (!last || !this.gapIn(holder).includes("\n")) return undefined;
    return holder.type === "array" ? this.indentIfSpread(last) : indentOfLine(this.text, last.offset);
  }

  private indentIfSpread(node: Node): string | undefined {
    const first = node.children?.[0];
    return first && spaceBefore(this.text, first.offset).includes("\n")
      ? indentOfLine(this.text, node.offset)
      : undefined;
  }
}

function membersNamed(holder: Node, key: string | number): [number, Node][] {
  return [...(holder.children ?? []).entries()].filter(([, member]) => member.children?.[0]?.value === key);
}
