import type { Node } from "jsonc-parser";
import { parseTyped } from "@/lib/json/source";
import { dictionary } from "@/lib/json/value";
import { UnreadablePaste } from "../../text/paste";
import { numberOrMarked } from "./numbers";
import type { Places } from "./places";

export function readJson(text: string, places: Places): unknown {
  const { source, problem } = parseTyped(text);
  if (!source) throw new UnreadablePaste(`This cannot be read: ${problem.message}.`);

  const plain = ({ type, children = [], value, offset, length }: Node, depth: number): unknown => {
    if (type === "number") return numberOrMarked(text.slice(offset, offset + length));
    if (type === "array") return children.map((item) => plain(item, depth + 1));
    if (type !== "object") return value;
    const object = dictionary();
    for (const property of children) {
      const [key, member] = property.children as [Node, Node];
      places.set(object, key.value, plain(member, depth + 1), key.offset, depth);
    }
    return object;
  };
  return plain(source.node, 0);
}
