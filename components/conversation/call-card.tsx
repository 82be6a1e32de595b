import { Check, Minus, X } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { currentSession } from "@/lib/browser/session-store";
import { workerRunner } from "@/lib/browser/workers/clients";
import { verdictOn } from "@/lib/loop/verdicts";
import { hasFailed, type Outcome, type Verdict } from "@/lib/rules/verdict";
import type { ModelTurn, ResultTurn } from "@/lib/session/types";
import type { Call } from "@/lib/wire/reading";
import { Badge } from "../ui/badge";
import { Notice, Sentence } from "../ui/notice";
import { Arguments } from "./arguments";
import type { Placed } from "./entries";
import { AnsweredResult, WaitingResult } from "./result";

interface CallCardProps {
  turn: ModelTurn;
  call: Call;
  /** Among the calls that the client is asked to run. */
  index: number;
  state: "arriving" | "failed" | "complete";
  result?: Placed<ResultTurn>;
}

export function CallCard({ turn, call, index, state, result }: CallCardProps): ReactNode {
  const isOurs = state === "complete" && !call.providerExecuted;
  const verdict = useVerdict(turn, isOurs ? call : undefined);
  return (
    <fieldset aria-label={`Call ${call.name}`} className="min-w-0 overflow-hidden rounded-lg border">
      <div className="flex min-h-9 flex-wrap items-center gap-x-2 gap-y-1 border-b px-3 py-1.5">
        <span className="code wrap-anywhere font-bold">{call.name || "(no name)"}</span>
        <span className="min-w-0 flex-1 basis-16 truncate font-mono text-muted text-xs" title={call.id}>
          {call.id || "no id"}
        </span>
        {call.providerExecuted && <Badge>run by the provider</Badge>}
        {state === "failed" && <Badge tone="warn">unfinished</Badge>}
        {verdict && (
          <span className="flex gap-1">
            <VerdictBadge name="JSON" outcome={verdict.json} />
            <VerdictBadge name="Known tool" outcome={verdict.tool} />
            <VerdictBadge name="Schema" outcome={verdict.schema} />
          </span>
        )}
      </div>
      <div className="space-y-2 px-3 py-2">
        <Arguments
          text={call.argumentsText}
          isArriving={state === "arriving"}
          showsRaw={state === "failed" || verdict?.json === "fail"}
        />
        {verdict && verdict.findings.length > 0 && (
          <Notice tone={hasFailed(verdict) ? "bad" : "warn"} className="space-y-1">
            {verdict.findings.map(({ message: problem }) => (
              <p key={problem}>
                <Sentence>{problem}</Sentence>
              </p>
            ))}
          </Notice>
        )}
      </div>
      {result && <AnsweredResult {...result} name={call.name} />}
      {isOurs && !result && <WaitingResult callKey={{ turn: turn.id, index }} name={call.name} verdict={verdict} />}
    </fieldset>
  );
}

function useVerdict(turn: ModelTurn, call: Call | undefined): Verdict | undefined {
  const [judged, setJudged] = useState<{ call: Call; verdict: Verdict }>();
  useEffect(() => {
    if (call)
      verdictOn(workerRunner, currentSession().texts, turn, call).then((verdict) => setJudged({ call, verdict }));
  }, [turn, call]);
  return judged?.call === call ? judged?.verdict : undefined;
}

const OUTCOMES = {
  pass: { tone: "good", Icon: Check, word: "passed" },
  fail: { tone: "bad", Icon: X, word: "failed" },
  unchecked: { tone: "neutral", Icon: Minus, word: "not checked" },
} as const;

function VerdictBadge({ name, outcome }: { name: string; outcome: Outcome }): ReactNode {
  const { tone, Icon, word } = OUTCOMES[outcome];
  return (
    <Badge tone={tone} title={`${name}: ${word}`}>
      <Icon aria-hidden size={12} strokeWidth={2.5} />
      {name}
      <span className="sr-only"> {word}</span>
    </Badge>
  );
}
