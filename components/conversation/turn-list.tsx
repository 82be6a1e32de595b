import { useVirtualizer } from "@tanstack/react-virtual";
import clsx from "clsx";
import { type ReactNode, useMemo, useRef } from "react";
import { useReplay } from "@/lib/browser/replay-store";
import { useSession } from "@/lib/browser/session-store";
import { useView } from "@/lib/browser/view-store";
import { writingDraft } from "@/lib/loop/writing";
import { editedTurns } from "@/lib/session/drafts";
import { Badge } from "../ui/badge";
import { AssistantTurnView } from "./assistant-turn";
import { type Entry, entriesOf } from "./entries";
import { SwitchNotice } from "./switch-notice";
import { SystemPrompt } from "./system-prompt";
import { useScrolling } from "./use-scrolling";
import { UserTurnView } from "./user-turn";
import { WritingForm } from "./writing-form";

const TYPICAL_HEIGHT = 140;
const NEAR_END_PX = 60;

export function TurnList(): ReactNode {
  const turns = useSession(({ session }) => session.turns);
  const head = useSession(({ session }) => session.head);
  const isWriting = useSession(({ session }) => writingDraft(session, { parent: session.head }) !== undefined);
  const rows = useMemo(
    (): Row[] => ["system", ...entriesOf(turns, head), ...(isWriting ? ["writing" as const] : [])],
    [turns, head, isWriting],
  );
  const scroller = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    getItemKey: useMemo(() => (position: number) => keyOf(rows[position] as Row), [rows]),
    estimateSize: () => TYPICAL_HEIGHT,
    // It opens at its end, and would otherwise draw its start first.
    initialOffset: () => rows.length * TYPICAL_HEIGHT,
    overscan: 6,
    anchorTo: "end",
    followOnAppend: true,
    scrollEndThreshold: NEAR_END_PX,
  });

  const pointedAt = useView((view) => view.pointedAt);
  const editedTurn = useSession(({ session }) => editedTurns(session)[0]);
  const edited = editedTurn === undefined ? -1 : rows.findIndex((row) => holds(row, editedTurn));
  const rewound = useReplay((replay) => rows.findIndex((row) => keyOf(row) === replay.rewound?.turn));
  // What follows an open edit is no reaction to it, and what follows a rewound turn has not happened yet.
  const isPast = (position: number): boolean => [edited, rewound].some((limit) => limit !== -1 && position > limit);
  useScrolling(list, isWriting);

  return (
    <>
      <div ref={scroller} className="min-h-0 flex-1 overflow-y-auto" onPointerDown={stopPointing}>
        <div className="relative mx-auto max-w-3xl" style={{ height: list.getTotalSize() }}>
          {list.getVirtualItems().map(({ key, index, start }) => (
            <div
              key={key}
              ref={list.measureElement}
              data-index={index}
              aria-current={key === pointedAt?.turn || undefined}
              className={clsx(
                "@container absolute inset-x-0 px-5 py-2 aria-[current]:shadow-[inset_3px_0_var(--color-accent)]",
                isPast(index) && "faded",
              )}
              style={{ top: start }}
            >
              <RowView row={rows[index] as Row} />
            </div>
          ))}
        </div>
      </div>
      <SwitchNotice />
    </>
  );
}

type Row = "system" | Entry | "writing";

const keyOf = (row: Row): string | number => (typeof row === "string" ? row : row.turn.id);

const stopPointing = (): void => useView.setState({ pointedAt: undefined });

function holds(row: Row, turnId: number | undefined): boolean {
  return typeof row !== "string" && (row.turn.id === turnId || row.results.some(({ turn }) => turn.id === turnId));
}

function RowView({ row }: { row: Row }): ReactNode {
  if (row === "system") return <SystemPrompt />;
  if (row === "writing") return <NewTurn />;
  const { turn, siblings, results } = row;
  if (turn.kind === "user") return <UserTurnView turn={turn} siblings={siblings} />;
  return <AssistantTurnView turn={turn} siblings={siblings} results={results} />;
}

function NewTurn(): ReactNode {
  const draft = useSession(({ session }) => writingDraft(session, { parent: session.head }));
  return (
    <div className="space-y-1.5">
      <div className="flex min-h-6 items-center gap-2">
        <h3 className="font-semibold text-xs">Assistant</h3>
        <Badge tone="warn">hand-written</Badge>
      </div>
      {draft && <WritingForm draft={draft} />}
    </div>
  );
}
