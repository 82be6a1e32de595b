import { dictionary } from "@/lib/json/value";
import type { WireId } from "@/lib/session/types";
import { SCHEMA_FIELDS } from "@/lib/wire/tool-definition";
import { Derived, type Draft } from "./draft";
import type { Pasted } from "./pasted";

/** What is under these keys was named by the user or the model. */
const USERS_DATA = new Set([...SCHEMA_FIELDS, "arguments", "args", "input", "metadata", "schema", "output_schema"]);

const toCamelCase = (key: string): string => key.replace(/(?<=[a-z])_([a-z])/g, (_, letter) => letter.toUpperCase());
const toSnakeCase = (key: string): string => key.replace(/(?<=[a-z])[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

/** An SDK's object with its keys as they are on the wire. It is the same value if they already are. */
export function respelled(value: Pasted, wire: WireId): Draft {
  if (value.type === "array") {
    const items = value.items.map((item) => respelled(item, wire));
    return items.every((item, position) => item === value.items[position]) ? value : new Derived(value, items);
  }
  const members = dictionary<Draft>();
  let isChanged = false;
  for (const [key, member] of value.members) {
    const spelling = wire === "gemini" ? toCamelCase(key) : toSnakeCase(key);
    const wireKey = value.members.has(spelling) ? key : spelling;
    members[wireKey] = USERS_DATA.has(key) ? member : respelled(member, wire);
    isChanged ||= wireKey !== key || members[wireKey] !== member;
  }
  return isChanged ? new Derived(value, members, true) : value;
}
