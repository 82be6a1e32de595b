import { ChevronLeft, ChevronRight, Columns2 } from "lucide-react";
import type { ReactNode } from "react";
import { useLoop } from "@/lib/browser/loop-control";
import { updateSession } from "@/lib/browser/session-store";
import { openDialog } from "@/lib/browser/view-store";
import { showBranchThrough } from "@/lib/session/tree";
import { Button, IconButton } from "../ui/button";
import { MoreMenu } from "../ui/menu";
import { Note, openNote } from "./note";

interface TurnHeaderProps {
  title: string;
  turnId: number;
  siblings: number[];
  actions?: ReactNode;
  /** Where the turn came from. */
  children?: ReactNode;
}

export function TurnHeader({ title, turnId, siblings, actions, children }: TurnHeaderProps): ReactNode {
  const more = [
    { label: "Pin a note", onChoose: () => openNote(turnId) },
    { label: "Share a link to here", onChoose: () => openDialog("share", turnId) },
  ];
  return (
    <div>
      <div className="flex min-h-6 flex-wrap items-center gap-x-2">
        <h3 className="font-semibold text-xs">{title}</h3>
        {children}
        <div className="-mr-1.5 ml-auto flex flex-wrap items-center justify-end">
          {siblings.length > 1 && <BranchSwitch turnId={turnId} siblings={siblings} />}
          {actions}
          <MoreMenu label={`More for this ${title === "Result" ? "result" : "turn"}`} items={more} />
        </div>
      </div>
      <Note turnId={turnId} />
    </div>
  );
}

/** Changes the conversation, so it waits while the loop is moving. */
export function TurnAction({ onClick, children }: { onClick(): void; children: string }): ReactNode {
  const busy = useLoop((loop) => loop.busy);
  return (
    <Button tone="small" unavailable={busy} onClick={onClick}>
      {children}
    </Button>
  );
}

function BranchSwitch({ turnId, siblings }: { turnId: number; siblings: number[] }): ReactNode {
  const busy = useLoop((loop) => loop.busy);
  const position = siblings.indexOf(turnId);
  const towards = (offset: number): { unavailable: boolean; onClick(): void } => {
    const id = siblings[position + offset];
    return {
      unavailable: busy || id === undefined,
      onClick: () => updateSession((session) => showBranchThrough(session, id ?? turnId)),
    };
  };
  return (
    <>
      <IconButton
        icon={ChevronLeft}
        label="Previous branch"
        data-focus-role={`before-${siblings[0]}`}
        {...towards(-1)}
      />
      <span className="text-muted text-xs tabular-nums">
        {position + 1} / {siblings.length}
      </span>
      <IconButton icon={ChevronRight} label="Next branch" data-focus-role={`after-${siblings[0]}`} {...towards(1)} />
      <IconButton
        icon={Columns2}
        label="Compare branches"
        unavailable={busy}
        onClick={() => openDialog("compare", turnId)}
      />
    </>
  );
}
