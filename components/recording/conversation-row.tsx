import clsx from "clsx";
import { type ReactNode, useCallback, useMemo } from "react";
import { problemsIn } from "@/lib/browser/problems-store";
import { currentSession, useSession } from "@/lib/browser/session-store";
import { describeConversation } from "@/lib/import/recording/conversations";
import { showingRecorded } from "@/lib/import/recording/recorded-request";
import { counted } from "@/lib/schema/wording";
import type { ModelTurn } from "@/lib/session/types";
import { turnGist } from "@/lib/wire/turn-gist";
import { GravestCount } from "../ui/gravest-count";
import { useAwaited } from "../ui/use-awaited";

export const ROW_HEIGHT = 52;

export function ConversationRow({ end, onOpen }: { end: ModelTurn; onOpen(): void }): ReactNode {
  const isShown = useSession(({ session }) => session.head === end.id);
  const { opening, exchanges } = useMemo(() => describeConversation(currentSession().turns, end), [end]);
  const check = useCallback(() => problemsIn(showingRecorded(currentSession(), end.id)), [end]);
  const problems = useAwaited(end, check)?.problems;
  const time = new Date(end.exchange.startedAt).toLocaleTimeString();
  return (
    <button
      type="button"
      aria-current={isShown}
      onClick={onOpen}
      style={{ height: ROW_HEIGHT }}
      className={clsx("flex w-full items-center gap-2 px-3 text-left", isShown ? "bg-raised" : "hover:bg-sunken")}
    >
      <span className="min-w-0 flex-1">
        <span className="block truncate text-sm">{opening || "(no message)"}</span>
        <span className="block truncate text-muted text-xs">
          {time} · {counted(exchanges, "exchange")} · {turnGist(end)}
        </span>
      </span>
      {problems && <GravestCount findings={problems.map(({ finding }) => finding)} />}
    </button>
  );
}
