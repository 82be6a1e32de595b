import type { JsonPath } from "@/lib/json/source";
import { clip } from "@/lib/schema/describe";
import type { Violation } from "@/lib/schema/validate";
import { asCode, pathText } from "@/lib/schema/wording";

/** How a violation is told: what the whole value is called, and who wrote it. */
export interface Voice {
  whole: string;
  wrote: string;
  omitted: string;
}

export const OF_THE_MODEL: Voice = {
  whole: "The arguments",
  wrote: "The model wrote",
  omitted: "The model left it out",
};
export const TO_THE_MODEL: Voice = { whole: "The arguments", wrote: "You wrote", omitted: "You left it out" };

export const MORE_PROBLEMS = "There are more problems than are listed here.";

export const quoted = (text: string): string => asCode(clip(text));

export const nameOf = (path: JsonPath): string => quoted(pathText(path));

export function violationSentences({ path, expected, got }: Violation, voice: Voice): string {
  const subject = path.length === 0 ? voice.whole : nameOf(path);
  if (got === undefined) return `${subject} is required and must be ${expected}. ${voice.omitted}.`;
  return `${subject} must be ${expected}. ${voice.wrote} ${got}.`;
}
