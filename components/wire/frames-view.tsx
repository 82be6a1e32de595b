import { type ReactNode, useCallback, useDeferredValue, useMemo, useState } from "react";
import type { LiveTurn } from "@/lib/browser/live-store";
import { recordedFrames, selectFrame } from "@/lib/browser/replay-store";
import { counted, formatCount } from "@/lib/schema/wording";
import type { ModelTurn } from "@/lib/session/types";
import { searchFrames } from "@/lib/wire/frame-search";
import { CopyButton } from "../ui/copy-button";
import { Sentence } from "../ui/notice";
import { FrameDetail } from "./frame-detail";
import { FrameList } from "./frame-list";
import { useRewoundCount, useSelectedFrame, useWasLive } from "./turn-state";
import { type LitFrames, useLitFrames, useTracedParts } from "./use-traced-frames";

export function FramesView({ turn, live }: { turn: ModelTurn; live: LiveTurn | undefined }): ReactNode {
  const frames = live?.frames ?? recordedFrames(turn);
  const count = live?.frameCount ?? frames.length;
  const wasLive = useWasLive(turn);
  const chosen = useSelectedFrame(turn);
  const arrived = useRewoundCount(turn) ?? count;
  const lit = useLitFrames(turn);
  const [typed, setTyped] = useState("");
  const words = useDeferredValue(live ? "" : typed);
  const traced = useTracedParts(turn, words !== "");
  const found = useMemo(() => (words ? searchFrames(frames, words, traced) : undefined), [frames, words, traced]);
  const onSelect = useCallback((position: number) => selectFrame(turn, position), [turn]);
  if (count === 0)
    return <p className="p-3.5 text-muted text-sm">{live ? "Waiting for the first frame…" : "The body is empty."}</p>;

  const selected = chosen ?? lit?.positions[0] ?? (count === 1 && !live ? 0 : undefined);
  const picked = found ?? lit?.positions;
  return (
    <>
      <FrameList
        frames={frames}
        count={count}
        times={turn.exchange.imported ? [] : ((live ?? turn.exchange.response)?.frameTimes ?? [])}
        only={found}
        arrived={arrived}
        selected={selected}
        lit={lit}
        followsEnd={wasLive && selected === undefined && !found && arrived === count}
        onSelect={onSelect}
      />
      <div className="@container flex min-h-8 shrink-0 items-center gap-1 border-t pr-2 pl-3.5 text-muted text-xs">
        <p role="status" className="wrap-anywhere min-w-0 flex-1 py-1">
          <Sentence>{statusOf(count, found, turn.exchange.response?.framesRemoved ? undefined : lit)}</Sentence>
        </p>
        {!live && count > 1 && (
          <input
            type="search"
            aria-label="Search frames"
            placeholder="Search"
            spellCheck={false}
            value={typed}
            onChange={({ target }) => setTyped(target.value)}
            className="control h-6 @max-[23rem]:w-20! w-32! px-2! text-xs!"
          />
        )}
        <CopyButton
          label={picked ? `Copy these ${counted(picked.length, "frame")}` : "Copy all frames"}
          text={() => (picked?.map((position) => frames[position]) ?? frames.slice(0, count)).join("")}
        />
      </div>
      {selected !== undefined && (
        <FrameDetail
          frame={frames[selected] ?? ""}
          piece={lit?.pieceIn(selected)}
          title={`Frame ${formatCount(selected + 1)} of ${formatCount(count)}`}
        />
      )}
    </>
  );
}

function statusOf(count: number, found: number[] | undefined, lit: LitFrames | undefined): string {
  if (found) return `Found in ${formatCount(found.length)} of ${counted(count, "frame")}.`;
  if (!lit) return `${counted(count, "frame")}. Select one to trace it.`;
  const { argument, positions } = lit;
  const [first, last] = [positions[0], positions.at(-1)].map((position = 0) => formatCount(position + 1));
  const subject = argument.path.length > 0 ? `\`${argument.path.join(".")}\`` : "The arguments";
  return `${subject} came in ${first === last ? `frame ${first}` : `frames ${first} to ${last}`}.`;
}
