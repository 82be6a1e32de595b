import { asCode, clipped } from "@/lib/schema/wording";

const LONGEST = 160;

/** Anyone's text, short enough for a reason. From `focus` on, if the start alone would not reach it. */
export function excerpt(text: string, focus = 0): string {
  const start = focus < LONGEST ? 0 : focus - LONGEST / 4;
  return asCode(clipped(text, LONGEST, start).replaceAll("`", "'"));
}
