import { pairResults } from "@/lib/wire/transcript/pairing";
import type { Transcript } from "@/lib/wire/transcript/transcript";
import type { Finding } from "./finding";
import type { Target } from "./target";

export interface HistoryToCheck {
  transcript: Transcript;
  target: Target;
  isTranslated: boolean;
  mayEndOnCalls: boolean;
}

export function checkHistory({ transcript: { messages } }: HistoryToCheck): Finding[] {
  const pairs = pairResults(messages);
  const orphans = messages.flatMap(({ parts }) => parts.filter((part) => part.kind === "result" && !pairs.has(part)));
  return orphans.map(({ path }) => ({
    rule: "history/orphan-result",
    severity: "error",
    message: "This result answers no call.",
    path,
  }));
}
