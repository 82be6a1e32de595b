import { Check, Hand, Minus, X } from "lucide-react";
import type { ReactNode } from "react";
import type { Judgement } from "@/lib/loop/verdicts";
import { Badge } from "../ui/badge";

const OUTCOMES = {
  pass: { tone: "good", Icon: Check, word: "passed" },
  fail: { tone: "bad", Icon: X, word: "failed" },
  unchecked: { tone: "neutral", Icon: Minus, word: "not checked" },
  waiting: { tone: "warn", Icon: Hand, word: "waits for you" },
} as const;

const CLEARANCES = {
  allowed: "pass",
  approved: "pass",
  denied: "fail",
  asks: "waiting",
  undecided: "unchecked",
} as const;

export function VerdictBadges({ judgement }: { judgement: Judgement }): ReactNode {
  return (
    <span className="flex flex-wrap gap-1 *:gap-0.5 *:pr-1.5 *:pl-1">
      <VerdictBadge name="JSON" outcome={judgement.json} />
      <VerdictBadge name="Known tool" outcome={judgement.tool} />
      <VerdictBadge name="Schema" outcome={judgement.schema} />
      <VerdictBadge name="Allowed" outcome={CLEARANCES[judgement.allowed.kind]} />
    </span>
  );
}

export function VerdictBadge({ name, outcome }: { name: string; outcome: keyof typeof OUTCOMES }): ReactNode {
  const { tone, Icon, word } = OUTCOMES[outcome];
  return (
    <Badge tone={tone} title={`${name}: ${word}`}>
      <Icon aria-hidden size={12} strokeWidth={2.5} />
      <span className={outcome === "waiting" ? "after:content-['?']" : undefined}>{name}</span>
      <span className="sr-only"> {word}</span>
    </Badge>
  );
}
