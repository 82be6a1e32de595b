import type { ReactNode } from "react";
import { useSession } from "@/lib/browser/session-store";
import { costOf, formatCost } from "@/lib/context/cost";
import { factsFor, isSimulated } from "@/lib/context/model-facts";
import { formatCount } from "@/lib/schema/wording";
import type { ModelTurn } from "@/lib/session/types";
import type { Usage } from "@/lib/wire/reading";
import type { Moment } from "@/lib/wire/replay";
import { readingOf } from "@/lib/wire/turn-reading";
import { formatDuration } from "../ui/duration";
import { Sentence } from "../ui/notice";
import { useAddition } from "./use-lit";

/** The finish reason, usage, cost and timing, as far as they were known at the `moment` of a replay. */
export function TurnSummary({ turn, moment }: { turn: ModelTurn; moment: Moment | undefined }): ReactNode {
  const { finishReason, usage } = moment?.reading ?? readingOf(turn);
  const isLit = useAddition(turn.id)?.isSummary;
  const prices = useSession(({ session }) => factsFor(session, turn.setup.connection));
  const cost = usage && !isSimulated(turn) && costOf(usage, prices);
  const { durationMs, response, imported } = turn.exchange;
  const [firstFrameMs] = imported ? [] : (response?.frameTimes ?? []);
  const facts = [
    finishReason && `finish \`${finishReason}\``,
    usage && usageWords(usage, isSimulated(turn)),
    cost && formatCost(cost),
    !moment && durationMs > 0 && formatDuration(durationMs).replace(" ", "\u00a0"),
  ];
  return (
    <p
      title={firstFrameMs === undefined ? undefined : `The first frame came after ${formatDuration(firstFrameMs)}`}
      className="min-w-0 flex-1 basis-44 text-muted text-xs"
    >
      <span data-lit={isLit ? "" : undefined} className="rounded-xs data-lit:bg-lit data-lit:text-ink">
        <Sentence>{facts.filter(Boolean).join(" · ")}</Sentence>
      </span>
    </p>
  );
}

function usageWords({ input, output, cached, reasoning }: Usage, isMadeUp: boolean): string {
  const side = (count: number | undefined, name: string, share: number | undefined, shareName: string): string[] =>
    count === undefined ? [] : [`${formatCount(count)} ${name}${share ? ` (${formatCount(share)} ${shareName})` : ""}`];
  const sides = [...side(input, "in", cached, "cached"), ...side(output, "out", reasoning, "reasoning")];
  return sides.length > 0 ? `${isMadeUp ? "simulated tokens" : "tokens"} ${sides.join(", ")}` : "";
}
