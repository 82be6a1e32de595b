import type { ReactNode } from "react";
import { useLive } from "@/lib/browser/live-store";
import { retryTurn } from "@/lib/browser/loop-control";
import { useView } from "@/lib/browser/view-store";
import { failureOf } from "@/lib/models/failure";
import type { ModelTurn, ResultTurn } from "@/lib/session/types";
import { callsOf, type OtherPart, type Part, type TextPart } from "@/lib/wire/reading";
import { readingOf } from "@/lib/wire/turn-reading";
import { Badge } from "../ui/badge";
import { Button } from "../ui/button";
import { CodeView } from "../ui/code-view";
import { Notice } from "../ui/notice";
import { CallCard } from "./call-card";
import type { Placed } from "./entries";
import { FailureNotice } from "./failure-notice";
import { Prose } from "./prose";
import { TurnAction, TurnHeader } from "./turn-header";
import { TurnSummary } from "./turn-summary";

interface ModelTurnProps extends Placed<ModelTurn> {
  results: Placed<ResultTurn>[];
}

export function ModelTurnView({ turn, siblings, results }: ModelTurnProps): ReactNode {
  const live = useLive(({ live }) => (live?.turnId === turn.id ? live : undefined));
  const parts = live ? (live.reading?.parts ?? []) : readingOf(turn).parts;
  const failure = live ? undefined : failureOf(turn);
  const calls = callsOf({ parts });
  const state = (live && "arriving") ?? (failure && "failed") ?? "complete";

  const renderPart = (part: Part, position: number): ReactNode => {
    if (part.kind === "other") return <OtherPartView key={position} part={part} />;
    if (part.kind !== "call") return <TextPartView key={position} part={part} isArriving={state === "arriving"} />;
    const index = calls.indexOf(part);
    const result = results.find(({ turn: { call } }) => call.index === index);
    return <CallCard key={position} turn={turn} call={part} index={index} state={state} result={result} />;
  };

  const actions = (
    <>
      <Button
        tone="small"
        title="Show this exchange in Wire"
        onClick={() => useView.setState({ wireTurn: turn.id, pane: "wire" })}
      >
        Inspect
      </Button>
      {!failure && <TurnAction onClick={() => retryTurn(turn)}>Retry</TurnAction>}
    </>
  );
  return (
    <article aria-label="Model turn" className="space-y-1.5">
      <TurnHeader title="Assistant" turnId={turn.id} siblings={siblings} actions={actions}>
        <Origin turn={turn} />
      </TurnHeader>
      {parts.map(renderPart)}
      {live && parts.length === 0 && <p className="animate-pulse text-muted text-sm">Waiting for the model…</p>}
      {state === "complete" && parts.length === 0 && <p className="text-muted text-sm">The model wrote nothing.</p>}
      {failure && <FailureNotice turn={turn} failure={failure} />}
      {!live && <TurnSummary turn={turn} />}
    </article>
  );
}

function Origin({ turn }: { turn: ModelTurn }): ReactNode {
  const { connection } = turn.setup;
  if (connection.kind === "simulated") {
    return (
      <>
        <Badge>simulated</Badge>
        <span className="text-muted text-xs">not a language model</span>
      </>
    );
  }
  return (
    <>
      <Badge tone="accent">live</Badge>
      <span className="max-w-48 truncate text-muted text-xs" title={connection.baseUrl}>
        {connection.model}
      </span>
    </>
  );
}

function TextPartView({ part, isArriving }: { part: TextPart; isArriving: boolean }): ReactNode {
  if (part.kind === "text") return <Prose text={part.text} isArriving={isArriving} isMarkdown />;
  if (part.kind === "refusal") return <Notice tone="warn">Refusal: {part.text}</Notice>;
  return (
    <details open className="border-l-2 pl-3 text-muted text-sm">
      <summary className="w-fit font-medium text-xs">
        Reasoning{part.signed && ", with state that goes back to the model"}
      </summary>
      <Prose text={part.text || "The provider does not show it."} isArriving={isArriving} isMarkdown />
    </details>
  );
}

function OtherPartView({ part }: { part: OtherPart }): ReactNode {
  return (
    <details className="rounded-lg border">
      <summary className="code px-3 py-1.5 text-muted">{part.type || "Unknown part"}</summary>
      <CodeView label={part.type} text={part.json} className="max-h-64 border-t" />
    </details>
  );
}
