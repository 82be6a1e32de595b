import type { Usage } from "@/lib/wire/reading";
import type { ModelFacts } from "./model-facts";

export interface Cost {
  dollars: number;
  /** The provider said so. Otherwise it is worked out from the entered prices. */
  isReported: boolean;
}

const MILLION = 1_000_000;

/** Undefined unless the provider reports it, or there is a price for each side that has tokens. */
export function costOf(usage: Usage, facts: ModelFacts | undefined): Cost | undefined {
  if (usage.cost !== undefined) return { dollars: usage.cost, isReported: true };
  const { input, output = 0, cached = 0 } = usage;
  if (input === undefined || facts?.inputPrice === undefined) return undefined;
  if (output > 0 && facts.outputPrice === undefined) return undefined;
  const { inputPrice, cachedPrice = inputPrice, outputPrice = 0 } = facts;
  const fresh = Math.max(0, input - cached);
  return { dollars: (fresh * inputPrice + cached * cachedPrice + output * outputPrice) / MILLION, isReported: false };
}

/** To the cent, or to two significant digits where that says more. */
export function formatCost({ dollars, isReported }: Cost): string {
  const digits = Math.abs(dollars) < 0.1 && dollars !== 0 ? { maximumSignificantDigits: 2 } : {};
  const amount = dollars.toLocaleString("en", { style: "currency", currency: "USD", ...digits });
  return isReported ? amount : `about ${amount}`;
}
