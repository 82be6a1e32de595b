import clsx from "clsx";
import { memo, type ReactNode, useEffect, useMemo, useRef } from "react";
import { shallow } from "zustand/shallow";
import { addContractRow } from "@/lib/browser/mock-actions";
import { useSelection } from "@/lib/browser/selection-store";
import { currentSession } from "@/lib/browser/session-store";
import { traceArgument } from "@/lib/browser/trace-actions";
import { showToast, useView } from "@/lib/browser/view-store";
import { editTurn } from "@/lib/browser/writing-actions";
import { valueAtOffset } from "@/lib/json/place";
import type { PlacedCall } from "@/lib/loop/next-action";
import { toolNamed } from "@/lib/loop/results";
import type { Judgement } from "@/lib/loop/verdicts";
import { hasFailed } from "@/lib/rules/verdict";
import type { AssistantTurn, ResultTurn } from "@/lib/session/types";
import type { Call } from "@/lib/wire/reading";
import type { PartKey } from "@/lib/wire/replay";
import { argumentsString } from "@/lib/wire/request-writer";
import type { Placed } from "../conversation/entries";
import { useLit } from "../conversation/use-lit";
import { Badge } from "../ui/badge";
import { Button } from "../ui/button";
import { MoreMenu } from "../ui/menu";
import { AFTER_LAYOUT_MS } from "../ui/use-focus-request";
import { AnsweredResult } from "./answered-result";
import { Arguments } from "./arguments";
import { CallFindings } from "./call-findings";
import { useJudgement } from "./use-judgement";
import { VerdictBadges } from "./verdict-badges";
import { WaitingResult } from "./waiting-result";

interface CallCardProps {
  turn: AssistantTurn;
  call: Call;
  part: PartKey;
  /** Among the calls that the client is asked to run. */
  index: number;
  state: "arriving" | "failed" | "complete";
  result?: Placed<ResultTurn>;
}

/** A turn can have hundreds, and each result would otherwise draw them all again. */
export const CallCard = memo(Card, ({ result: a, ...before }, { result: b, ...after }) => {
  const hasSameResult = a?.turn === b?.turn && a?.siblings.length === b?.siblings.length;
  return hasSameResult && shallow(before, after);
});

function Card({ turn, call, part, index, state, result }: CallCardProps): ReactNode {
  const isOurs = state === "complete" && !call.providerExecuted;
  const placed = useMemo(
    () => (isOurs ? { turn, call, key: { turn: turn.id, index } } : undefined),
    [isOurs, turn, call, index],
  );
  const judgement = useJudgement(placed, result?.turn);
  const lit = useLit(turn.id, part);
  const card = useRef<HTMLFieldSetElement>(null);
  const pointer = useView(({ pointedAt }) => pointedAt?.turn === turn.id && pointedAt.index === index && pointedAt);
  useEffect(() => {
    // The list places the turn first.
    const timer = pointer
      ? setTimeout(() => card.current?.scrollIntoView({ block: "nearest" }), AFTER_LAYOUT_MS)
      : undefined;
    return () => clearTimeout(timer);
  }, [pointer]);

  const pick = (offset: number): void => {
    const place = valueAtOffset(call.argumentsText, offset);
    const isSame = !lit.isByFrame && place?.start === lit.mark?.start && place?.end === lit.mark?.end;
    if (place && !isSame) traceArgument(turn, part, call.name, place);
    else useSelection.setState({ selection: undefined });
  };
  return (
    <fieldset
      ref={card}
      aria-label={`Call ${call.name}`}
      aria-current={Boolean(pointer) || undefined}
      className="min-w-0 overflow-hidden rounded-lg border aria-[current]:border-accent"
    >
      <div className="flex min-h-9 flex-wrap items-center gap-x-2 gap-y-1 border-b py-1.5 pr-1.5 pl-3">
        <span
          data-lit={lit.isHeadLit ? "" : undefined}
          className={clsx("code wrap-anywhere rounded-xs font-bold", lit.isHeadLit && "bg-lit")}
        >
          {call.name || "(no name)"}
        </span>
        <span className="min-w-0 flex-1 basis-[9ch] truncate font-mono text-muted text-xs" title={call.id}>
          {call.fromText ? "from text" : call.id || "no id"}
        </span>
        {call.providerExecuted && <Badge>run by the provider</Badge>}
        {state === "failed" && <Badge tone="warn">unfinished</Badge>}
        {placed && judgement && (
          <>
            <span className="@max-[32rem]:order-last -mr-1.5 @max-[32rem]:basis-full">
              <VerdictBadges judgement={judgement} />
            </span>
            <CallMenu placed={placed} judgement={judgement} />
          </>
        )}
      </div>
      <div className="space-y-2 px-3 py-2">
        <Arguments
          text={call.argumentsText}
          isArriving={state === "arriving"}
          showsRaw={state === "failed" || judgement?.json === "fail" || lit.isByFrame}
          mark={lit.mark}
          onPick={turn.kind !== "model" || turn.exchange.response ? pick : undefined}
        />
        {placed && judgement && <CallFindings placed={placed} judgement={judgement} />}
        {lit.mark && !lit.isByFrame && turn.kind === "model" && (
          <Button
            tone="small"
            className="-ml-1.5 wide:hidden text-accent!"
            onClick={() => useView.setState({ pane: "wire" })}
          >
            Show its frames in Wire
          </Button>
        )}
      </div>
      {placed && result && <AnsweredResult {...result} call={call} judgement={judgement} />}
      {placed && !result && <WaitingResult placed={placed} judgement={judgement} />}
    </fieldset>
  );
}

function CallMenu({ placed: { turn, call }, judgement }: { placed: PlacedCall; judgement: Judgement }): ReactNode {
  const addToContract = (): void => {
    const tool = toolNamed(currentSession().tools, call.name);
    const ifAccepted = judgement.conversions.length > 0 ? "by-policy" : "accepted";
    const expected = hasFailed(judgement) ? "rejected" : ifAccepted;
    if (!tool) showToast(`There is no tool named ${call.name}, so it has no contract.`);
    else {
      addContractRow(tool.id, { payload: argumentsString(call), expected });
      useView.setState({ toolId: tool.id, toolTab: "contract" });
    }
  };
  const items = [
    { label: "Edit the call", onChoose: () => editTurn(turn) },
    { label: "Add to the contract", onChoose: addToContract },
  ];
  return <MoreMenu label="More for this call" items={items} />;
}
