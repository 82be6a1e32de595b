import { unescapedStep } from "@/lib/json/pointer";
import { asObject } from "@/lib/json/value";

/** The keys that a local `$ref` leads through. */
export function referencePath(reference: unknown): string[] | undefined {
  if (typeof reference !== "string" || !/^#(\/|$)/.test(reference)) return undefined;
  const steps = reference.split("/").slice(1);
  return steps.map((step) => unescapedStep(withoutPercentEscapes(step)));
}

function withoutPercentEscapes(step: string): string {
  try {
    return decodeURIComponent(step);
  } catch {
    return step;
  }
}

/** What a local `$ref` points at in its schema, if anything. */
export function resolveReference(root: unknown, reference: unknown): unknown {
  const path = referencePath(reference);
  if (!path) return undefined;
  let target = root;
  for (const key of path) target = Array.isArray(target) ? target[Number(key)] : asObject(target)[key];
  return target;
}
