import { useVirtualizer } from "@tanstack/react-virtual";
import { type ReactNode, useEffect, useMemo, useRef } from "react";
import { useLoop } from "@/lib/browser/loop-control";
import { useSession } from "@/lib/browser/session-store";
import { type Entry, entriesOf } from "./entries";
import { ModelTurnView } from "./model-turn";
import { SystemPrompt } from "./system-prompt";
import { UserTurnView } from "./user-turn";

const TYPICAL_HEIGHT = 140;
const NEAR_END_PX = 60;

export function TurnList(): ReactNode {
  const turns = useSession(({ session }) => session.turns);
  const head = useSession(({ session }) => session.head);
  const busy = useLoop((loop) => loop.busy);
  const entries = useMemo(() => entriesOf(turns, head), [turns, head]);
  const scroller = useRef<HTMLDivElement>(null);

  // The system prompt is the first row.
  const list = useVirtualizer({
    count: entries.length + 1,
    getScrollElement: () => scroller.current,
    getItemKey: useMemo(() => (row: number) => entries[row - 1]?.turn.id ?? "system", [entries]),
    estimateSize: () => TYPICAL_HEIGHT,
    overscan: 6,
    anchorTo: "end",
    followOnAppend: true,
    scrollEndThreshold: NEAR_END_PX,
    useFlushSync: false,
  });

  useEffect(() => list.scrollToEnd(), [list]);
  useEffect(() => {
    if (busy) list.scrollToEnd();
  }, [list, busy]);

  return (
    <div ref={scroller} className="min-h-0 flex-1 overflow-y-auto">
      <div className="relative mx-auto max-w-3xl" style={{ height: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ key, index, start }) => (
          <div
            key={key}
            ref={list.measureElement}
            data-index={index}
            className="absolute inset-x-0 px-5 py-2"
            style={{ top: start }}
          >
            {index === 0 ? <SystemPrompt /> : <EntryView entry={entries[index - 1] as Entry} />}
          </div>
        ))}
      </div>
    </div>
  );
}

function EntryView({ entry: { turn, siblings, results } }: { entry: Entry }): ReactNode {
  if (turn.kind === "user") return <UserTurnView turn={turn} siblings={siblings} />;
  return <ModelTurnView turn={turn} siblings={siblings} results={results} />;
}
