import type { ReactNode } from "react";
import type { ModelTurn } from "@/lib/session/types";
import type { Usage } from "@/lib/wire/reading";
import { readingOf } from "@/lib/wire/turn-reading";
import { Notice, Sentence } from "../ui/notice";
import { counted, formatCount, formatDuration } from "../ui/quantities";

const CUT_BY_LIMIT = new Set(["length", "max_tokens", "max_output_tokens", "MAX_TOKENS"]);

/** The finish reason, usage and timing. */
export function TurnSummary({ turn }: { turn: ModelTurn }): ReactNode {
  const { finishReason, usage, unreadFrames } = readingOf(turn);
  const { durationMs, response } = turn.exchange;
  const [firstFrameMs, secondFrameMs] = response?.frameTimes ?? [];
  const hasStrayFrames = unreadFrames.length > 0 && secondFrameMs !== undefined;
  const facts = [
    finishReason && `finish \`${finishReason}\``,
    usage && usageWords(usage, turn.setup.connection.kind === "simulated"),
    secondFrameMs !== undefined && `first frame ${formatDuration(firstFrameMs ?? 0)}`,
    durationMs > 0 && `${formatDuration(durationMs)} in all`,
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
      <p className="text-muted text-xs">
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
