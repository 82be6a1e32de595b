import type { ReactNode } from "react";
import { useLive } from "@/lib/browser/live-store";
import { retryTurn } from "@/lib/browser/loop-control";
import { endReplay, useReplay } from "@/lib/browser/replay-store";
import { useSession } from "@/lib/browser/session-store";
import { useView } from "@/lib/browser/view-store";
import { editTurn } from "@/lib/browser/writing-actions";
import { writingDraft } from "@/lib/loop/writing";
import { failureOf } from "@/lib/models/failure";
import { formatCount } from "@/lib/schema/wording";
import type { AssistantTurn, ResultTurn } from "@/lib/session/types";
import { callsOf } from "@/lib/wire/reading";
import { keyedParts, type Moment } from "@/lib/wire/replay";
import { readingOf } from "@/lib/wire/turn-reading";
import { CallCard } from "../call/call-card";
import { MakeTestButton } from "../trials/expect/make-test-button";
import { RepeatButton } from "../trials/repeat/repeat-button";
import { Button } from "../ui/button";
import type { Placed } from "./entries";
import { FailureNotice } from "./failure-notice";
import { Origin } from "./origin";
import { OtherPartView, TextPartView } from "./parts";
import { RawText } from "./raw-text";
import { TurnFindings } from "./turn-findings";
import { TurnAction, TurnHeader } from "./turn-header";
import { TurnSummary } from "./turn-summary";
import { WritingForm } from "./writing-form";

interface AssistantTurnProps extends Placed<AssistantTurn> {
  results: Placed<ResultTurn>[];
}

export function AssistantTurnView({ turn, siblings, results }: AssistantTurnProps): ReactNode {
  const isLive = useLive(({ live }) => live?.turnId === turn.id);
  const draft = useSession(({ session }) => writingDraft(session, { parent: turn.parent, edits: turn.id }));
  const hasFailed = !isLive && turn.kind === "model" && failureOf(turn) !== undefined;
  const actions = (
    <>
      {turn.kind === "model" && (
        <Button
          tone="small"
          title="Show this exchange in Wire"
          onClick={() => useView.setState({ wireTurn: turn.id, wireTab: "response", pane: "wire" })}
        >
          Inspect
        </Button>
      )}
      {!draft && <TurnAction onClick={() => editTurn(turn)}>Edit</TurnAction>}
      {!hasFailed && turn.parent !== null && (
        <TurnAction onClick={() => retryTurn(turn)}>{turn.kind === "model" ? "Retry" : "Ask the model"}</TurnAction>
      )}
    </>
  );
  return (
    <article aria-label="Model turn" className="space-y-1.5">
      <TurnHeader title="Assistant" turnId={turn.id} siblings={siblings} actions={actions}>
        <Origin turn={turn} />
      </TurnHeader>
      {draft ? <WritingForm draft={draft} /> : <TurnContent turn={turn} results={results} />}
    </article>
  );
}

function TurnContent({ turn, results }: Pick<AssistantTurnProps, "turn" | "results">): ReactNode {
  const live = useLive(({ live }) => (live?.turnId === turn.id ? live : undefined));
  const moment = useReplay(({ rewound, moment }) =>
    rewound?.turn === turn.id && moment?.turn === turn.id ? moment : undefined,
  );
  const reading = live ? live.reading : (moment?.reading ?? readingOf(turn));
  const parts = reading?.parts ?? [];
  const wasParsed = parts.some((part) => "fromText" in part || "fromIntent" in part);
  const isArriving = live !== undefined || moment !== undefined;
  const failure = turn.kind === "model" && !isArriving ? failureOf(turn) : undefined;
  const state = isArriving ? "arriving" : failure ? "failed" : "complete";
  const calls = callsOf({ parts });
  return (
    <>
      {moment && <ReplayBanner moment={moment} />}
      {turn.kind === "model" && reading && wasParsed && <RawText wire={turn.setup.connection.wire} reading={reading} />}
      {[...keyedParts(parts)].map(([key, part]) => {
        if (part.kind === "other") return <OtherPartView key={key} turnId={turn.id} partKey={key} part={part} />;
        if (part.kind !== "call") {
          return <TextPartView key={key} turnId={turn.id} partKey={key} part={part} isArriving={isArriving} />;
        }
        const index = calls.indexOf(part);
        const result = results.find(({ turn: { call } }) => call.index === index);
        return <CallCard key={key} turn={turn} call={part} part={key} index={index} state={state} result={result} />;
      })}
      {live && parts.length === 0 && <p className="animate-pulse text-muted text-sm">Waiting for the model…</p>}
      {state === "complete" && parts.length === 0 && <p className="text-muted text-sm">The model wrote nothing.</p>}
      {turn.kind === "model" && failure && <FailureNotice turn={turn} failure={failure} />}
      {!isArriving && <TurnFindings turn={turn} />}
      {!live && <TurnFoot turn={turn} moment={moment} />}
    </>
  );
}

/** The figures of this one run, and the ways to get more. */
function TurnFoot({ turn, moment }: { turn: AssistantTurn; moment: Moment | undefined }): ReactNode {
  const hasFailed = turn.kind === "model" && failureOf(turn) !== undefined;
  return (
    <div className="flex flex-wrap items-baseline gap-x-2">
      {turn.kind === "model" && <TurnSummary turn={turn} moment={moment} />}
      {turn.parent !== null && (
        <div className="-mr-1.5 ml-auto flex">
          {turn.kind !== "written" && <RepeatButton turnId={turn.id} />}
          {!hasFailed && <MakeTestButton turn={turn} />}
        </div>
      )}
    </div>
  );
}

function ReplayBanner({ moment: { count, reading } }: { moment: Moment }): ReactNode {
  const when = count === 0 ? "before the first frame" : `after frame ${formatCount(count)}`;
  return (
    <div className="flex min-h-7 items-center justify-between gap-2 rounded-md bg-accent-soft pr-1 pl-3 text-accent text-xs">
      <p>
        What a client knew {when}
        {reading.parts.length === 0 && ": no text and no call yet"}
      </p>
      <Button tone="small" className="text-accent!" onClick={endReplay}>
        Show the whole turn
      </Button>
    </div>
  );
}
