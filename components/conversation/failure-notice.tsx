import { type ReactNode, useCallback } from "react";
import { chooseProvider, SIMULATED } from "@/lib/browser/connection-actions";
import { retryTurn, useLoop } from "@/lib/browser/loop-control";
import { currentSession, useSession } from "@/lib/browser/session-store";
import { openDialog, useView } from "@/lib/browser/view-store";
import { reviewer } from "@/lib/browser/workers/reviewer";
import type { JsonPath } from "@/lib/json/source";
import type { Failure } from "@/lib/models/failure";
import { pathText } from "@/lib/schema/wording";
import { requestText } from "@/lib/session/request-text";
import type { ModelTurn } from "@/lib/session/types";
import { readingOf } from "@/lib/wire/turn-reading";
import { Button } from "../ui/button";
import { Notice, Sentence } from "../ui/notice";
import { useAwaited } from "../ui/use-awaited";

const LONGEST_QUOTE = 4000;

export function FailureNotice({ turn, failure }: { turn: ModelTurn; failure: Failure }): ReactNode {
  const busy = useLoop((loop) => loop.busy);
  const isInBrowser = useSession(({ session }) => session.connection.kind === "browser");
  const named = useNamedPlace(turn);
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
      <div className="flex flex-wrap gap-2 text-ink">
        {named && (
          <Button className="max-w-full" onClick={() => showInRequest(turn, named)}>
            Show <span className="truncate font-mono text-xs">{pathText(named)}</span>
          </Button>
        )}
        {turn.parent !== null && (
          <Button unavailable={busy} onClick={() => retryTurn(turn)}>
            Retry
          </Button>
        )}
        {turn.exchange.imported && turn.parent === null && (
          <Button onClick={() => openDialog("import")}>Import with its request</Button>
        )}
        {!isOwnDoing && !turn.exchange.imported && <Button onClick={() => openDialog("model")}>Open settings</Button>}
        {!isOwnDoing && isInBrowser && (
          <Button onClick={() => chooseProvider(SIMULATED)}>Use the simulated model</Button>
        )}
      </div>
    </Notice>
  );
}

/** The place in the request that the provider's error names. */
function useNamedPlace(turn: ModelTurn): JsonPath | undefined {
  const ask = useCallback(async () => {
    const { error } = readingOf(turn);
    const body = requestText(currentSession().turns, turn);
    if (!error) return undefined;
    // Without it the notice still has the provider's own words.
    return reviewer.run(body, (api) => api.namedPlace(turn.setup.connection.wire, body, error)).catch(() => undefined);
  }, [turn]);
  return useAwaited(turn, ask);
}

function showInRequest({ id }: ModelTurn, path: JsonPath): void {
  useView.setState({ pane: "wire", wireTurn: id, wireTab: "request", requestMark: { turn: id, path } });
}
