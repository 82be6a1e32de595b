import { shortList } from "@/lib/schema/describe";
import type { Subschema } from "@/lib/schema/subschemas";
import { asCode } from "@/lib/schema/wording";
import { quoted } from "../sentences";

export const quotedList = (texts: string[]): string => shortList(texts.map(quoted), "and");

/** What to call a schema in the middle of a sentence: "`city`", "each item of `stops`" or "the schema". */
export function labelOf({ holder }: Subschema): string {
  if (!holder) return "the schema";
  if (typeof holder.step === "string") return quoted(holder.step);
  if (holder.keyword === "items") return `each item of ${labelOf(holder.parent)}`;
  return `${holder.step === undefined ? "the" : "a branch of"} ${asCode(holder.keyword)} of ${labelOf(holder.parent)}`;
}

/** The same at the start of a sentence. */
export const titleOf = (schema: Subschema): string => labelOf(schema).replace(/^[a-z]/, (first) => first.toUpperCase());
