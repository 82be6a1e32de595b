import type { Node } from "jsonc-parser";
import type { WrittenNode } from "./edit-style";
import type { Span } from "./span";

export type TextChange = Span & { text: string };

/** What happens to the items or members of one value. */
export interface EntryEdits {
  removed: Set<number>;
  /** Written out, by the index of the entry that they go before. */
  added: Map<number, string[]>;
}

const COMMA_AHEAD = /(?:\s|(?:\/\/|#).*(?!.)|\/\*(?:[^*]|\*(?!\/))*\*\/)*,/y;
const COMMENT_AHEAD = /,?[ \t]*(?:\/\/|#).*/y;
const SPACE_AHEAD = /\s*/y;
const LINE_END_AHEAD = /[ \t]*\r?\n/y;

export const endOf = (node: Node): number => node.offset + node.length;
const deletion = (start: number, end: number): TextChange => ({ start, end, text: "" });
const insertion = (at: number, text: string): TextChange => ({ start: at, end: at, text });

function endOfMatch(pattern: RegExp, text: string, at: number): number | undefined {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : undefined;
}

export function spaceBefore(text: string, offset: number): string {
  let start = offset;
  while (/\s/.test(text.charAt(start - 1))) start--;
  return text.slice(start, offset);
}

/** Adds and removes entries with their commas. `gap` is the white space between two entries. */
export function entryChanges(
  text: string,
  holder: WrittenNode,
  edits: EntryEdits,
  gap: string,
): TextChange[] | undefined {
  const entries = holder.children ?? [];
  const keptCount = entries.findLastIndex((_, index) => !edits.removed.has(index)) + 1;
  const changes: TextChange[] = [];
  for (const [index, entry] of entries.slice(0, keptCount).entries()) {
    for (const added of edits.added.get(index) ?? []) changes.push(insertion(entry.offset, `${added},${gap}`));
    if (!edits.removed.has(index)) continue;
    const afterComma = endOfMatch(COMMA_AHEAD, text, endOf(entry));
    if (afterComma === undefined) return undefined;
    changes.push(deletion(entry.offset, endOfMatch(SPACE_AHEAD, text, afterComma) as number));
  }
  const appended = [...edits.added]
    .filter(([index]) => index >= keptCount)
    .sort(([a], [b]) => a - b)
    .flatMap(([, added]) => added);
  const lastKept = entries[keptCount - 1];
  const tail = entries.slice(keptCount);
  if (!lastKept) return [refill(text, holder, appended, gap)];
  if (appended.length > 0) return [...changes, ...append(text, lastKept, tail, appended.join(`,${gap}`), gap)];
  if (tail.length === 0) return changes;
  const isLoneItem = holder.isTuple === true && entries.length - edits.removed.size === 1;
  const dropped = dropTail(text, lastKept, tail, isLoneItem);
  return dropped && [...changes, ...dropped];
}

/** For a value of whose entries none stays. */
function refill(text: string, holder: WrittenNode, entries: string[], gap: string): TextChange {
  const inside = holder.inside ?? { start: holder.offset + 1, end: endOf(holder) - 1 };
  const [first, last] = [holder.children?.[0], holder.children?.at(-1)];
  const joined = entries.join(`,${gap}`);
  const needsComma = holder.isTuple && entries.length === 1;
  if (first && last && entries.length > 0 && !needsComma)
    return { start: first.offset, end: endOf(last), text: joined };
  const written = needsComma ? `${joined},` : joined;
  const holdsComment = !first && text.slice(inside.start, inside.end).trim() !== "";
  return holdsComment ? insertion(inside.start, written) : { ...inside, text: written };
}

function append(text: string, lastKept: Node, tail: Node[], written: string, gap: string): TextChange[] {
  const [first, last] = [tail[0], tail.at(-1)];
  if (first && last) return [{ start: first.offset, end: endOf(last), text: written }];
  const end = endOf(lastKept);
  const afterComment = gap.includes("\n") ? endOfMatch(COMMENT_AHEAD, text, end) : undefined;
  if (afterComment === undefined) return [insertion(end, `,${gap}${written}`)];
  if (text[end] === ",") return [insertion(afterComment, `${gap}${written},`)];
  return [insertion(end, ","), insertion(afterComment, gap + written)];
}

function dropTail(text: string, lastKept: Node, tail: Node[], keepsComma: boolean): TextChange[] | undefined {
  const afterComma = endOfMatch(COMMA_AHEAD, text, endOf(lastKept));
  if (afterComma === undefined) return undefined;
  const { offset } = tail[0] as Node;
  const tailEnd = endOf(tail.at(-1) as Node);
  const afterTrailingComma = endOfMatch(COMMA_AHEAD, text, tailEnd);
  const end = afterTrailingComma ?? tailEnd;
  const start = offset - spaceBefore(text, offset).length;
  // A comment before the tail needs a line break to end it.
  const keepsBreak = start > afterComma && endOfMatch(LINE_END_AHEAD, text, end) === undefined;
  const removal = deletion(keepsBreak ? offset : start, end);
  return keepsComma || afterTrailingComma ? [removal] : [deletion(afterComma - 1, afterComma), removal];
}
