import type { TextCalling } from "@/lib/session/calling";
import { isToolLine, resultsInText } from "@/lib/wire/text-calls/as-text";
import { PromptedReader } from "@/lib/wire/text-calls/prompted";
import { readIntent } from "@/lib/wire/text-calls/structured";
import type { Source } from "./origins";

interface Stretch {
  text: string;
  origin: Source["origin"];
}

/** Without a tools API, definitions, calls and results are parts of messages. The stretches add up to the text. */
export function stretchesOf(role: string, text: string, calling: TextCalling | undefined): Stretch[] {
  if (!calling) return [{ text, origin: "messages" }];
  if (role === "system") return text.split(/(?<=\n)/).map(lineOfSystem);
  if (role !== "assistant") return [{ text, origin: resultsInText(text).length > 0 ? "results" : "messages" }];
  const pieces =
    calling.kind === "prompted"
      ? new PromptedReader(calling.opener, calling.closer).read(text, true)
      : readIntent(text, true);
  if (pieces.length === 0) return [{ text, origin: "messages" }];
  return pieces.map(({ part, start }, position) => ({
    text: text.slice(position === 0 ? 0 : start, pieces[position + 1]?.start),
    origin: part.kind === "call" ? "calls" : "messages",
  }));
}

const lineOfSystem = (text: string): Stretch => ({ text, origin: isToolLine(text) ? "tools" : "messages" });

/** The tags that this way of calling writes into messages itself, and that a model may have as special tokens. */
export function ownTags(calling: TextCalling | undefined): string[] {
  if (!calling) return [];
  return ["</tool_response>", ...(calling.kind === "prompted" ? [calling.opener, calling.closer] : [])];
}
