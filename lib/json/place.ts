import { findNodeAtLocation, findNodeAtOffset, getNodePath, type Node, parseTree } from "jsonc-parser";
import { isTooDeep } from "./depth";
import type { JsonPath } from "./source";
import type { Span } from "./span";

// These read broken and half-written JSON as far as it goes.

export type ValuePlace = Span & { path: JsonPath };

const treeOf = (text: string): Node | undefined => (isTooDeep(text) ? undefined : parseTree(text));

const placeOf = (node: Node): ValuePlace => ({
  path: getNodePath(node),
  start: node.offset,
  end: node.offset + node.length,
});

/** The innermost value at this character. A key stands for its value. */
export function valueAtOffset(text: string, offset: number): ValuePlace | undefined {
  const tree = treeOf(text);
  const node = tree && findNodeAtOffset(tree, offset);
  const isKey = node?.parent?.type === "property" && node.parent.children?.[0] === node;
  const holder = isKey ? node.parent : node;
  const value = holder?.type === "property" ? holder.children?.[1] : holder;
  return value && placeOf(value);
}

export function valueAtPath(text: string, path: JsonPath): ValuePlace | undefined {
  const tree = treeOf(text);
  const node = tree && findNodeAtLocation(tree, [...path]);
  return node && placeOf(node);
}
