import type { Node } from "jsonc-parser";
import type { JsonSource } from "./source";
import type { Span } from "./span";

/** A node of a syntax tree in jsonc-parser's shape, which other notations for data can share. */
export interface WrittenNode extends Node {
  /** Between the brackets, where they are not the node's first and last characters. */
  inside?: Span;
  /** Its members are written `key=value`. */
  hasKeywords?: boolean;
  /** A single item needs a comma after it. */
  isTuple?: boolean;
}

/** How a notation spells what JSON can say. */
export interface Notation {
  scalar(value: JsonSource): string;
  key(key: string): string;
  /** Whether there is a space inside the brackets of a value on one line. */
  isPadded: boolean;
}

export const JSON_NOTATION: Notation = { scalar: (value) => value.text, key: JSON.stringify, isPadded: false };

/** The habits of one document. */
export interface Style extends Notation {
  /** After a colon or a comma. */
  space: string;
  lineBreak: string;
  indentUnit: string;
}

const SAMPLE_LENGTH = 4000;

export function styleOf(text: string, root: Node, notation: Notation): Style {
  const sample = text.slice(root.offset, root.offset + Math.min(root.length, SAMPLE_LENGTH));
  const afterFirstKey = /["'\w]\s?:(.?)/s.exec(sample.replace(/"(?:[^"\\\n]|\\.)*"/g, '""'))?.[1];
  const ownIndent = indentOfLine(text, root.offset);
  const firstIndent = /\n([ \t]+)/.exec(sample)?.[1]?.slice(ownIndent.length);
  return {
    ...notation,
    space: afterFirstKey === undefined || /\s/.test(afterFirstKey) ? " " : "",
    lineBreak: text.includes("\r\n") ? "\r\n" : "\n",
    indentUnit: firstIndent && firstIndent.length > (firstIndent.includes("\t") ? 0 : 1) ? firstIndent : "  ",
  };
}

export function indentOfLine(text: string, offset: number): string {
  const before = text.slice(Math.max(0, offset - SAMPLE_LENGTH), offset);
  return /^[ \t]*/.exec(before.slice(before.lastIndexOf("\n") + 1))?.[0] ?? "";
}

/** Over several lines if `indent` is given, which is that of the line where the value starts. */
export function writeValue(value: JsonSource, style: Style, indent?: string): string {
  if (value.type !== "array" && value.type !== "object") return style.scalar(value);
  const deeper = indent === undefined ? undefined : indent + style.indentUnit;
  const [open, close] = value.type === "array" ? "[]" : "{}";
  const entries = [
    ...value.items.map((item) => writeValue(item, style, deeper)),
    ...value.members.map(([key, member]) => `${style.key(key)}:${style.space}${writeValue(member, style, deeper)}`),
  ];
  if (entries.length === 0) return `${open}${close}`;
  const isFlatList = value.type === "array" && value.items.every((item) => !item.node.children);
  if (indent === undefined || isFlatList) {
    const padding = style.isPadded ? " " : "";
    return `${open}${padding}${entries.join(`,${style.space}`)}${padding}${close}`;
  }
  const gap = style.lineBreak + deeper;
  return `${open}${gap}${entries.join(`,${gap}`)}${style.lineBreak}${indent}${close}`;
}
