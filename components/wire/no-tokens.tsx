import type { ReactNode } from "react";
import { BROWSER, changeSettings, chooseProvider } from "@/lib/browser/connection-actions";
import { useSession } from "@/lib/browser/session-store";
import { openDialog } from "@/lib/browser/view-store";
import { wantsLogprobs } from "@/lib/session/settings";
import type { ModelTurn } from "@/lib/session/types";
import { Button } from "../ui/button";

/** Why a response has no tokens to show, and how to get some. */
export function NoTokens({ turn }: { turn: ModelTurn }): ReactNode {
  const isAskingNow = useSession(({ session }) => wantsLogprobs(session.settings, session.connection));
  const { connection, settings } = turn.setup;
  const canAsk = connection.kind !== "simulated" && connection.wire !== "anthropic";
  const wasAsked = wantsLogprobs(settings, connection);
  const runHere = (): void => {
    chooseProvider(BROWSER);
    openDialog("model");
  };
  return (
    <div className="space-y-3 p-3.5 text-muted text-sm leading-relaxed">
      <p>A model writes one token at a time, each drawn from a list of likely ones. {whyNone(turn, wasAsked)}</p>
      <p role="status">
        {canAsk && !wasAsked && isAskingNow && "The next request will ask. Retry this turn to see them."}
      </p>
      <div className="flex flex-wrap gap-2 text-ink">
        {canAsk && (
          <Button unavailable={isAskingNow} onClick={() => changeSettings({ logprobs: true })}>
            Ask for token probabilities
          </Button>
        )}
        {connection.kind !== "browser" && <Button onClick={runHere}>Run a model in this browser</Button>}
      </div>
    </div>
  );
}

function whyNone({ setup: { connection }, exchange }: ModelTurn, wasAsked: boolean): string {
  if (connection.wire === "anthropic") return "Anthropic's format does not report them.";
  if (exchange.imported) return "This response does not report them.";
  if (connection.kind === "simulated") return "The simulated model is not a language model, so it has none to show.";
  if (!wasAsked) return "This request did not ask for their probabilities.";
  if (connection.kind === "browser") return "None was predicted in this response.";
  return "They were asked for, and none came. Many providers report none for a native call or for a reasoning model. Prompted calling makes the call text.";
}
