import { Pause, Play, StepBack, StepForward } from "lucide-react";
import { type CSSProperties, type ReactNode, useState } from "react";
import { pause, play, recordedFrames, scrubTo, useReplay } from "@/lib/browser/replay-store";
import { formatCount } from "@/lib/schema/wording";
import type { ModelTurn } from "@/lib/session/types";
import { Button, IconButton } from "../ui/button";
import { useRewoundCount } from "./turn-state";

const SPEEDS = [1, 0.25, 0.05];

export function Scrubber({ turn }: { turn: ModelTurn }): ReactNode {
  const total = recordedFrames(turn).length;
  const count = useRewoundCount(turn) ?? total;
  const isPlaying = useReplay((replay) => replay.isPlaying);
  const [speed, setSpeed] = useState(1);
  const changeSpeed = (): void => {
    const next = SPEEDS[SPEEDS.indexOf(speed) + 1] ?? 1;
    setSpeed(next);
    if (isPlaying) play(turn, next);
  };
  const position = `${formatCount(count)} of ${formatCount(total)}`;
  return (
    <fieldset aria-label="Replay" className="flex h-9 min-w-0 shrink-0 items-center border-b px-2">
      <IconButton
        icon={isPlaying ? Pause : Play}
        label={isPlaying ? "Pause" : turn.exchange.imported ? "Replay" : "Replay at the recorded pace"}
        onClick={() => (isPlaying ? pause() : play(turn, speed))}
      />
      <IconButton
        icon={StepBack}
        label="One frame back"
        unavailable={count === 0}
        onClick={() => scrubTo(turn, count - 1)}
      />
      <IconButton
        icon={StepForward}
        label="One frame on"
        unavailable={count === total}
        onClick={() => scrubTo(turn, count + 1)}
      />
      <input
        type="range"
        aria-label="Frames received"
        aria-valuetext={position}
        min={0}
        max={total}
        value={count}
        onChange={({ target }) => scrubTo(turn, target.valueAsNumber)}
        className="slider mx-2 min-w-0 flex-1"
        style={{ "--filled": `${(100 * count) / total}%` } as CSSProperties}
      />
      <span
        className="whitespace-nowrap text-right text-muted text-xs tabular-nums"
        style={{ minWidth: `${2 * formatCount(total).length + 3}ch` }}
      >
        {position}
      </span>
      <Button tone="small" title="Replay speed" className="ml-1 w-11 tabular-nums" onClick={changeSpeed}>
        <span className="sr-only">Replay speed</span>
        {speed}×
      </Button>
    </fieldset>
  );
}
