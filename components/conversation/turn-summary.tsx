import type { ReactNode } from "react";
import type { ModelTurn } from "@/lib/session/types";
import type { Usage } from "@/lib/wire/reading";
import type { Moment } from "@/lib/wire/replay";
import { readingOf } from "@/lib/wire/turn-reading";
import { Notice, Sentence } from "../ui/notice";
import { counted, formatCount, formatDuration } from "../ui/quantities";
import { useAddition } from "./use-lit";

const CUT_BY_LIMIT = new Set(["length", "max_tokens", "max_output_tokens", "MAX_TOKENS"]);

/** The finish reason, usage and timing, as far as they were known at the `moment` of a replay. */
export function TurnSummary({ turn, moment }: { turn: ModelTurn; moment: Moment | undefined }): ReactNode {
  const { finishReason, usage, unreadFrames } = moment?.reading ?? readingOf(turn);
  const isLit = useAddition(turn.id)?.isSummary;
  const { durationMs, response } = turn.exchange;
  const [firstFrameMs, secondFrameMs] = response?.frameTimes ?? [];
  const hasStrayFrames = unreadFrames.length > 0 && secondFrameMs !== undefined;
  const facts = [
    finishReason && `finish \`${finishReason}\``,
    usage && usageWords(usage, turn.setup.connection.kind === "simulated"),
    !moment && secondFrameMs !== undefined && `first frame ${formatDuration(firstFrameMs ?? 0)}`,
    !moment && durationMs > 0 && `${formatDuration(durationMs)} in all`,
  ];
  return (
    <>
      {CUT_BY_LIMIT.has(finishReason ?? "") && (
        <Notice tone="warn">The token limit cut this turn short. Raise it in the model settings, and retry.</Notice>
      )}
      {hasStrayFrames && (
        <Notice tone="warn">
          {counted(unreadFrames.length, "frame")} could not be read as JSON, beginning with frame{" "}
          {(unreadFrames[0] ?? 0) + 1}. See Wire.
        </Notice>
      )}
      <p
        data-lit={isLit ? "" : undefined}
        className="w-fit rounded-xs text-muted text-xs data-lit:bg-lit data-lit:text-ink"
      >
        <Sentence>{facts.filter(Boolean).join(" · ")}</Sentence>
      </p>
    </>
  );
}

function usageWords({ input, output, cached, reasoning }: Usage, isEstimate: boolean): string {
  const side = (count: number | undefined, name: string, share: number | undefined, shareName: string): string[] =>
    count === undefined ? [] : [`${formatCount(count)} ${name}${share ? ` (${formatCount(share)} ${shareName})` : ""}`];
  const sides = [...side(input, "in", cached, "cached"), ...side(output, "out", reasoning, "reasoning")];
  return sides.length > 0 ? `${isEstimate ? "estimated tokens" : "tokens"} ${sides.join(", ")}` : "";
}
