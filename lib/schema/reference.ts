import { asObject } from "@/lib/json/value";

/** What a local `$ref` points at in its schema, if anything. */
export function resolveReference(root: unknown, reference: unknown): unknown {
  if (typeof reference !== "string" || !reference.startsWith("#")) return undefined;
  let target = root;
  for (const step of reference.split("/").slice(1)) {
    const key = step.replaceAll("~1", "/").replaceAll("~0", "~").replaceAll("%20", " ");
    target = Array.isArray(target) ? target[Number(key)] : asObject(target)[key];
  }
  return target;
}
