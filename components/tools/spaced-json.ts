import { forEachToken } from "@/lib/json/tokens";

/** Compact JSON with a space after each colon and comma, where a narrow box can wrap it. */
export function spacedJson(compact: string): string {
  const pieces: string[] = [];
  forEachToken(compact, (_, token) => pieces.push(token === ":" || token === "," ? `${token} ` : token));
  return pieces.join("");
}
