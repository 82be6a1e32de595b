import { asCode } from "@/lib/schema/wording";

const LONGEST = 160;

/** Anyone's text, short enough for a reason. From `focus` on, if the start alone would not reach it. */
export function excerpt(text: string, focus = 0): string {
  const start = focus < LONGEST ? 0 : focus - LONGEST / 4;
  const shown = text.slice(start, start + LONGEST).toWellFormed();
  return asCode(`${start > 0 ? "…" : ""}${shown.replaceAll("`", "'")}${start + LONGEST < text.length ? "…" : ""}`);
}
