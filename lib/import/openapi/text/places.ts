import type { JsonPath } from "@/lib/json/source";
import { asObject, isObject, type JsonObject } from "@/lib/json/value";

/** Operations lie no deeper than `components.pathItems.name.get`. */
const DEEPEST_PLACED = 4;

/** What is kept of the text while it is turned into plain values. */
export class Places {
  readonly repeatedKeys: { key: string; offset: number }[] = [];
  private readonly offsets = new WeakMap<object, Map<string, number>>();

  /** Sets a member whose key is at `offset`. `depth` counts the collections around the object. */
  set(object: JsonObject, key: string, value: unknown, offset: number, depth: number): void {
    if (key in object) this.repeatedKeys.push({ key, offset });
    object[key] = value;
    if (depth >= DEEPEST_PLACED) return;
    this.offsets.set(object, (this.offsets.get(object) ?? new Map()).set(key, offset));
  }

  /** Where the last key on the path that has a place is. */
  offsetOf(root: unknown, path: JsonPath): number {
    let [holder, offset] = [root, 0];
    for (const step of path) {
      if (isObject(holder)) offset = this.offsets.get(holder)?.get(String(step)) ?? offset;
      holder = asObject(holder)[step];
    }
    return offset;
  }
}
