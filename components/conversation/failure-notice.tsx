import type { ReactNode } from "react";
import { retryTurn, useLoop } from "@/lib/browser/loop-control";
import { openDialog } from "@/lib/browser/view-store";
import type { Failure } from "@/lib/models/failure";
import type { ModelTurn } from "@/lib/session/types";
import { Button } from "../ui/button";
import { Notice, Sentence } from "../ui/notice";

const LONGEST_QUOTE = 4000;

export function FailureNotice({ turn, failure }: { turn: ModelTurn; failure: Failure }): ReactNode {
  const busy = useLoop((loop) => loop.busy);
  const { title, words, advice } = failure;
  const isOwnDoing = turn.exchange.ending.kind === "stopped" || turn.exchange.ending.kind === "interrupted";
  return (
    <Notice tone={isOwnDoing ? "neutral" : "bad"} className="space-y-2 py-2.5">
      <p className="font-semibold">{title}</p>
      {words && (
        <blockquote className="code max-h-48 overflow-y-auto whitespace-pre-wrap rounded bg-surface px-2.5 py-1.5 text-ink">
          {words.length > LONGEST_QUOTE ? `${words.slice(0, LONGEST_QUOTE)}… (the rest is in Wire)` : words}
        </blockquote>
      )}
      <p className="text-ink">
        <Sentence>{advice}</Sentence>
      </p>
      <div className="flex gap-2 text-ink">
        <Button unavailable={busy} onClick={() => retryTurn(turn)}>
          Retry
        </Button>
        {!isOwnDoing && <Button onClick={() => openDialog("model")}>Open settings</Button>}
      </div>
    </Notice>
  );
}
