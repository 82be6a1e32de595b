import { type ReactNode, useEffect, useState } from "react";
import { useLive } from "@/lib/browser/live-store";
import { useSession } from "@/lib/browser/session-store";
import type { SdkComparison } from "@/lib/browser/workers/sdk.worker";
import { compareInWorker } from "@/lib/browser/workers/sdk-client";
import { replayOf } from "@/lib/models/sdk-reading/replay-of";
import { counted } from "@/lib/schema/wording";
import type { ModelTurn, StoredResponse } from "@/lib/session/types";
import { Badge } from "../ui/badge";
import { Button } from "../ui/button";
import { Notice } from "../ui/notice";
import { SdkRows } from "./sdk-rows";

export function SdkView({ turn }: { turn: ModelTurn }): ReactNode {
  const isLive = useLive(({ live }) => live?.turnId === turn.id);
  const [attempt, setAttempt] = useState(0);
  const { response } = turn.exchange;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard has to reach it
    <section aria-label="As the AI SDK reads it" tabIndex={0} className="min-h-0 flex-1 overflow-y-auto">
      {response && !isLive ? (
        <Replay key={`${turn.id}-${attempt}`} turn={turn} response={response} onRetry={() => setAttempt(attempt + 1)} />
      ) : (
        <p className="p-3.5 text-muted text-sm">The AI SDK reads a response once it has arrived.</p>
      )}
    </section>
  );
}

interface ReplayProps {
  turn: ModelTurn;
  response: StoredResponse;
  onRetry(): void;
}

function Replay({ turn, response, onRetry }: ReplayProps): ReactNode {
  const [running, setRunning] = useState<AbortController>();
  const [outcome, setOutcome] = useState<SdkComparison | Error>();
  useEffect(() => {
    const controller = new AbortController();
    let isShown = true;
    const show = (result: SdkComparison | Error): unknown => isShown && setOutcome(result);
    setRunning(controller);
    const replay = replayOf(turn, response, useSession.getState().session.texts);
    compareInWorker(replay, controller.signal).then(show, show);
    return () => {
      isShown = false;
      controller.abort();
    };
  }, [turn, response]);

  if (!outcome) {
    return (
      <div className="flex items-center justify-between gap-2 p-3.5 text-muted text-sm">
        <p role="status">Replaying the response through the AI SDK…</p>
        <Button className="text-ink" onClick={() => running?.abort()}>
          Stop reading
        </Button>
      </div>
    );
  }
  if (outcome instanceof Error) {
    return (
      <div className="space-y-3 p-3.5">
        <Notice tone="warn" role="status">
          {outcome.message}
        </Notice>
        <Button onClick={onRetry}>Read again</Button>
      </div>
    );
  }
  return (
    <>
      <Summary comparison={outcome} isWhole={turn.exchange.ending.kind === "complete"} />
      <SdkRows rows={outcome.rows} />
    </>
  );
}

function Summary({ comparison, isWhole }: { comparison: SdkComparison; isWhole: boolean }): ReactNode {
  const { version, method, provider, rows } = comparison;
  const differences = rows.filter(({ difference }) => difference).length;
  return (
    <div className="space-y-1 border-b px-3.5 py-2.5">
      <div className="flex items-center justify-between gap-2">
        <h3 className="font-medium text-sm">As the AI SDK reads it</h3>
        <Badge role="status" tone={differences > 0 ? "warn" : "good"}>
          {differences > 0 ? counted(differences, "difference") : "No differences"}
        </Badge>
      </div>
      <p className="text-muted text-xs leading-relaxed">
        These bytes, replayed through <code className="font-mono">{method}</code> of AI SDK {version} with its{" "}
        <code className="font-mono">{provider}</code> provider. Nothing is sent or run.
        {!isWhole && " The response broke off, and is replayed as if the server had closed it there."}
      </p>
    </div>
  );
}
