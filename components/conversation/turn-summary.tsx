import type { ReactNode } from "react";
import { formatCount } from "@/lib/schema/wording";
import type { ModelTurn } from "@/lib/session/types";
import type { Usage } from "@/lib/wire/reading";
import type { Moment } from "@/lib/wire/replay";
import { readingOf } from "@/lib/wire/turn-reading";
import { Sentence } from "../ui/notice";
import { formatDuration } from "../ui/quantities";
import { useAddition } from "./use-lit";

/** The finish reason, usage and timing, as far as they were known at the `moment` of a replay. */
export function TurnSummary({ turn, moment }: { turn: ModelTurn; moment: Moment | undefined }): ReactNode {
  const { finishReason, usage } = moment?.reading ?? readingOf(turn);
  const isLit = useAddition(turn.id)?.isSummary;
  const { durationMs, response, imported } = turn.exchange;
  const [firstFrameMs, secondFrameMs] = response?.frameTimes ?? [];
  const facts = [
    finishReason && `finish \`${finishReason}\``,
    usage && usageWords(usage, turn.setup.connection.kind === "simulated" && !imported),
    !moment && !imported && secondFrameMs !== undefined && `first frame ${formatDuration(firstFrameMs ?? 0)}`,
    !moment && durationMs > 0 && `${formatDuration(durationMs)} in all`,
  ];
  return (
    <p
      data-lit={isLit ? "" : undefined}
      className="w-fit rounded-xs text-muted text-xs data-lit:bg-lit data-lit:text-ink"
    >
      <Sentence>{facts.filter(Boolean).join(" · ")}</Sentence>
    </p>
  );
}

function usageWords({ input, output, cached, reasoning }: Usage, isEstimate: boolean): string {
  const side = (count: number | undefined, name: string, share: number | undefined, shareName: string): string[] =>
    count === undefined ? [] : [`${formatCount(count)} ${name}${share ? ` (${formatCount(share)} ${shareName})` : ""}`];
  const sides = [...side(input, "in", cached, "cached"), ...side(output, "out", reasoning, "reasoning")];
  return sides.length > 0 ? `${isEstimate ? "estimated tokens" : "tokens"} ${sides.join(", ")}` : "";
}
