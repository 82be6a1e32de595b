import { type ReactNode, useState } from "react";
import type { LiveTurn } from "@/lib/browser/live-store";
import { recordedFrames, selectFrame } from "@/lib/browser/replay-store";
import { counted, formatCount } from "@/lib/schema/wording";
import type { ModelTurn } from "@/lib/session/types";
import { type Token, tokensBefore } from "@/lib/wire/tokens";
import { readingOf } from "@/lib/wire/turn-reading";
import { NoTokens } from "./no-tokens";
import { TokenList } from "./token-list";
import { Candidates, ParsedCalls, PredictedText } from "./token-panels";
import { DoubtLegend } from "./token-text";
import { useRewoundCount, useRewoundMoment, useSelectedFrame, useWasLive } from "./turn-state";
import { useTokens } from "./use-tokens";

export function TokensView({ turn, live }: { turn: ModelTurn; live: LiveTurn | undefined }): ReactNode {
  const frames = live?.frames ?? recordedFrames(turn);
  const { tokens, isRead } = useTokens(turn.setup.connection.wire, frames, live?.frameCount ?? frames.length);
  const wasLive = useWasLive(turn);
  const reached = useRewoundCount(turn);
  const rewound = useRewoundMoment(turn);
  const [selected, select] = useSelectedToken(turn, tokens);
  if (tokens.length === 0) {
    if (!live && isRead) return <NoTokens turn={turn} />;
    return <p className="p-3.5 text-muted text-sm">{live ? "Waiting for the first token…" : "Looking for tokens…"}</p>;
  }

  const arrived = reached === undefined ? tokens.length : tokensBefore(tokens, reached);
  const token = selected === undefined ? undefined : tokens[selected];
  const billed = live || !isRead ? 0 : (readingOf(turn).usage?.output ?? 0);
  return (
    <>
      <div className="grid max-h-[30%] min-h-24 shrink-0 grid-cols-[3fr_2fr] grid-rows-[minmax(0,1fr)] divide-x border-b">
        <PredictedText tokens={tokens} arrived={arrived} selected={selected} isPartial={billed > tokens.length} />
        <ParsedCalls reading={live ? live.reading : (rewound?.reading ?? readingOf(turn))} />
      </div>
      <TokenList
        tokens={tokens}
        arrived={arrived}
        selected={selected}
        followsEnd={wasLive && selected === undefined && reached === undefined}
        onSelect={select}
      />
      <div className="flex shrink-0 items-center gap-1 border-t px-3.5 py-2 text-muted text-xs">
        <p className="flex-1">{statusOf(tokens.length, billed)}</p>
        <DoubtLegend />
      </div>
      {token && selected !== undefined && (
        <div className="grid max-h-[25%] shrink-0 grid-rows-[minmax(0,1fr)] border-t bg-sunken">
          <Candidates token={token} position={selected} />
        </div>
      )}
    </>
  );
}

/** It follows the selected frame, so that the scrubber, Frames and the conversation point at the same moment. */
function useSelectedToken(turn: ModelTurn, tokens: Token[]): [number | undefined, (position: number) => void] {
  const [picked, setPicked] = useState(-1);
  const frame = useSelectedFrame(turn);
  const select = (position: number): void => {
    setPicked(position);
    selectFrame(turn, (tokens[position] as Token).frame);
  };
  if (frame === undefined) return [undefined, select];
  const position = tokens[picked]?.frame === frame ? picked : tokensBefore(tokens, frame + 1) - 1;
  return [position === -1 ? undefined : position, select];
}

function statusOf(reported: number, billed: number): string {
  if (billed <= reported) return `${counted(reported, "token")}. Select one to see more.`;
  return `${formatCount(reported)} of ${counted(billed, "token")}. The response does not report the rest.`;
}
