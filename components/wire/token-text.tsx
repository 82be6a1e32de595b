import clsx from "clsx";
import type { ReactNode } from "react";
import type { Candidate } from "@/lib/wire/tokens";

const MARKS: Record<string, string> = { " ": "·", "\n": "↵", "\t": "⇥" };
const LONGEST_SHOWN = 200;

const codeOf = (character: string): string => `\\u{${character.codePointAt(0)?.toString(16)}}`;

/** With its white space and control characters made visible. A token that was reported with no text is known by its id. */
export function spelling({ text, id }: Candidate): string {
  if (text === "") return id === undefined ? "(no text)" : `(no text, id ${id})`;
  return text.slice(0, LONGEST_SHOWN).replace(/[ \p{Cc}\p{Cf}]/gu, (unseen) => MARKS[unseen] ?? codeOf(unseen));
}

export function probabilityWords({ probability }: Candidate): string {
  if (probability === undefined) return "?";
  if (probability < 0.001) return "<0.1%";
  return probability > 0.999 && probability < 1 ? ">99.9%" : `${(100 * probability).toFixed(1)}%`;
}

const DOUBTS = [
  { below: 0.2, tone: "bg-bad-soft text-bad" },
  { below: 0.7, tone: "bg-warn-soft text-warn" },
];

/** The less sure the model was, the more a token stands out. */
export function doubtTone({ probability = 1 }: Candidate): string {
  return DOUBTS.find(({ below }) => probability < below)?.tone ?? "bg-line/70";
}

export function DoubtLegend(): ReactNode {
  return DOUBTS.map(({ below, tone }) => (
    <span key={below} className={clsx("shrink-0 rounded px-1", tone)}>
      under {100 * below}%
    </span>
  ));
}

export function ProbabilityBar({ candidate, className }: { candidate: Candidate; className: string }): ReactNode {
  return (
    <span aria-hidden className={clsx("h-1.5 shrink-0 overflow-hidden rounded-full bg-line", className)}>
      <span className="block h-full bg-accent" style={{ width: `${100 * (candidate.probability ?? 0)}%` }} />
    </span>
  );
}
