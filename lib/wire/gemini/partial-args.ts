import { asObject, asString, dictionary, type JsonObject } from "@/lib/json/value";

const PATH_STEP = /\.([^.[]+)|\[(\d+)\]|\[['"](.*?)['"]\]/g;
const MAX_STEPS = 400;

/** Vertex AI can stream arguments as values at JSON paths. A string continues the one already at its path. */
export function applyPartialArg(args: JsonObject, partial: JsonObject, value: unknown): void {
  const matches = [...(asString(partial.jsonPath) ?? "").matchAll(PATH_STEP)].slice(0, MAX_STEPS);
  const steps = matches.map(([, name, index, quoted]) => name ?? quoted ?? Number(index));
  let owner = args;
  steps.forEach((step, depth) => {
    const key = Array.isArray(owner) ? Math.min(Number(step) || 0, owner.length) : step;
    const next = steps[depth + 1];
    const existing = owner[key];
    if (next === undefined) {
      owner[key] = typeof existing === "string" && typeof value === "string" ? existing + value : value;
      return;
    }
    if (typeof existing !== "object" || existing === null) owner[key] = typeof next === "number" ? [] : dictionary();
    owner = Array.isArray(owner[key]) ? (owner[key] as unknown as JsonObject) : asObject(owner[key]);
  });
}
