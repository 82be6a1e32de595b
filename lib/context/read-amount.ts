const TOKENS = /^(\d{1,3}(?:,\d{3})+|\d+\.?\d*)\s*([km]?)$/i;
const PRICE = /^\$?\s*(\d+\.?\d*|\.\d+)$/;
const MULTIPLES: Record<string, number> = { "": 1, k: 1000, m: 1_000_000 };

/** A window such as `8,192` or `128k`, or a price such as `$2.50`. Undefined for anything else. */
export function readAmount(typed: string, kind: "tokens" | "price"): number | undefined {
  const [, digits, unit = ""] = (kind === "tokens" ? TOKENS : PRICE).exec(typed.trim()) ?? [];
  const amount = Number(digits?.replaceAll(",", ""));
  if (kind === "price") return Number.isFinite(amount) ? amount : undefined;
  const tokens = unit ? Math.round(amount * (MULTIPLES[unit.toLowerCase()] as number)) : amount;
  return Number.isSafeInteger(tokens) && tokens > 0 ? tokens : undefined;
}
