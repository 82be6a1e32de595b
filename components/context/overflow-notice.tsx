import type { ReactNode } from "react";
import type { Droppable, Overflow } from "@/lib/context/overflow";
import type { Split } from "@/lib/context/split";
import { asCode, counted, formatCount, listOf } from "@/lib/schema/wording";
import { Notice, Sentence } from "../ui/notice";
import { Jump } from "./jump";

const MOST_LISTED = 30;

export function OverflowNotice({ overflow, split }: { overflow: Overflow; split: Split }): ReactNode {
  const { excess, reserved, largestResult, lost } = overflow;
  return (
    <Notice tone="bad" role="group" aria-label="Overflow" className="space-y-1.5">
      <p className="font-semibold">
        The next request would overflow the window by about {counted(excess, "token")}
        {reserved > 0 && `, with ${formatCount(reserved)} kept for the answer`}.
      </p>
      <p>
        <Sentence>{blameWords(overflow, split)}</Sentence>{" "}
        {largestResult?.turn !== undefined && <Jump turn={largestResult.turn}>Show the result</Jump>}
      </p>
      <p>{trimmingWords(overflow)}</p>
      {lost.length > 0 && (
        <ol
          aria-label="Lost to trimming"
          className="max-h-40 overflow-y-auto rounded-md bg-surface px-3 py-1.5 text-ink"
        >
          {lost.slice(0, MOST_LISTED).map((droppable, position) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: they are the start of the history, in order
            <li key={position} className="flex justify-between gap-3">
              <Jump turn={droppable.items[0]?.turn}>{labelOf(droppable)}</Jump>
              <span className="shrink-0 text-muted tabular-nums">{counted(droppable.tokens, "token")}</span>
            </li>
          ))}
          {lost.length > MOST_LISTED && (
            <li className="flex gap-1 text-muted">
              <span className="shrink-0">and {formatCount(lost.length - MOST_LISTED)} more, up to</span>
              <Jump turn={lost.at(-1)?.items[0]?.turn}>{labelOf(lost.at(-1) as Droppable)}</Jump>
            </li>
          )}
        </ol>
      )}
    </Notice>
  );
}

function blameWords({ excess, reserved, largestResult, isResultToBlame }: Overflow, split: Split): string {
  const { name, tokens = 0 } = largestResult ?? {};
  const source = name ? asCode(name) : "an unknown call";
  if (isResultToBlame) {
    const without = tokens >= excess ? "Without it the request would fit." : "The rest would not fit either.";
    return `The result of ${source} is most to blame, at about ${counted(tokens, "token")}. ${without}`;
  }
  const parts = [
    { words: "the tool definitions", tokens: split.tools },
    { words: "the system prompt", tokens: split.system },
    { words: "the messages", tokens: split.messages },
    { words: "the results together", tokens: split.results },
    { words: "the room for the answer", tokens: reserved },
  ];
  const largest = parts.reduce((most, part) => (part.tokens > most.tokens ? part : most));
  const whole = `The largest part is ${largest.words}, at about ${counted(largest.tokens, "token")}.`;
  if (!largestResult) return whole;
  return `No one result is to blame. ${whole} The largest result, from ${source}, is about ${formatCount(tokens)}.`;
}

function trimmingWords({ lost, remainingExcess }: Overflow): string {
  if (lost.length === 0) return "There are no earlier messages that a client could drop.";
  const loss = "Toolfiddle trims nothing. A client that drops the oldest messages would lose these";
  return remainingExcess > 0 ? `${loss}, and still be about ${counted(remainingExcess, "token")} over:` : `${loss}:`;
}

const SPEAKERS = { system: "System", user: "User", assistant: "Model", tool: "Result", other: "Other" };

function labelOf({ items }: Droppable): string {
  const speaker = SPEAKERS[items[0]?.role ?? "other"];
  const calls = items.flatMap((item) => item.calls);
  if (calls.length === 0) return `${speaker}: ${items.find(({ gist }) => gist)?.gist ?? "(no text)"}`;
  const [call, result] = calls.length === 1 ? ["call", "its result"] : ["calls", "their results"];
  return `${speaker}: the ${call} to ${listOf([...new Set(calls)], "and", 3)}, with ${result}`;
}
