import { asNumber, type JsonObject } from "@/lib/json/value";

const TICKS_PER_DOLLAR = 1e10;

/** US dollars, from OpenRouter's `cost` or xAI's `cost_in_usd_ticks`. */
export function reportedCost(usage: JsonObject): number | undefined {
  const ticks = asNumber(usage.cost_in_usd_ticks);
  return asNumber(usage.cost) ?? (ticks === undefined ? undefined : ticks / TICKS_PER_DOLLAR);
}
