import { clipped } from "@/lib/schema/wording";
import type { Turn } from "@/lib/session/types";
import { callsOf, spokenText } from "./reading";
import { readingOf } from "./turn-reading";

const LONGEST = 60;

function oneLine(text: string): string {
  const line = text
    .slice(0, 4 * LONGEST)
    .replace(/\s+/g, " ")
    .trim();
  return clipped(line, LONGEST) || "nothing";
}

/** A turn in a few words, to pick it from a list. */
export function turnGist(turn: Turn): string {
  if (turn.kind === "user") return `User: ${oneLine(turn.text)}`;
  if (turn.kind === "result") return `Result: ${oneLine(turn.text)}`;
  const reading = readingOf(turn);
  const calls = callsOf(reading).map(({ name, argumentsText }) => `${name} ${argumentsText.slice(0, LONGEST)}`);
  return `Assistant: ${oneLine(calls.join(", ") || spokenText(reading))}`;
}
