import { Download, Pencil, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { deleteSession, renameSession } from "@/lib/browser/session-actions";
import { openStored } from "@/lib/browser/sessions";
import { exportSession } from "@/lib/browser/transfer";
import { closeDialog } from "@/lib/browser/view-store";
import { counted } from "@/lib/schema/wording";
import { Badge } from "../ui/badge";
import { Button, IconButton } from "../ui/button";
import { NameInput } from "../ui/name-input";

export const ROW_HEIGHT = 52;

export interface SessionSummary {
  id: string;
  title: string;
  turnCount: number;
  opening: string;
  /** Undefined for one that has not been changed, and so not saved. */
  updatedAt?: number;
}

interface SessionRowProps {
  summary: SessionSummary;
  isOpen: boolean;
  /** Runs an action, then shows its error or the list as it now is. */
  perform(action: () => Promise<unknown>): void;
}

export function SessionRow({ summary, isOpen, perform }: SessionRowProps): ReactNode {
  const { id, title, turnCount, opening, updatedAt } = summary;
  const [mode, setMode] = useState<"renaming" | "deleting">();
  const when = updatedAt && new Date(updatedAt).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const open = async (): Promise<void> => {
    if (isOpen || (await openStored(id))) closeDialog();
  };
  const finishRenaming = (name: string | undefined): void => {
    setMode(undefined);
    if (name) perform(() => renameSession(id, name));
  };
  return (
    <fieldset
      aria-label={title}
      className="flex min-w-0 items-center gap-1 rounded-lg px-2 hover:bg-sunken"
      style={{ height: ROW_HEIGHT }}
    >
      {mode === "renaming" ? (
        <NameInput label="Session title" name={title} onDone={finishRenaming} />
      ) : (
        <button type="button" onClick={() => perform(open)} className="min-w-0 flex-1 rounded py-1 text-left">
          <span className="flex items-center gap-2 font-medium text-sm">
            <span className="truncate">{title}</span>
            {isOpen && <Badge tone="accent">open</Badge>}
          </span>
          <span className="block truncate text-muted text-xs">
            {counted(turnCount, "turn")} · {when || "not saved yet"}
            {opening && ` · ${opening}`}
          </span>
        </button>
      )}
      {mode === "deleting" && (
        <>
          <Button className="text-bad" onClick={() => perform(() => deleteSession(id))}>
            Delete for good
          </Button>
          <Button autoFocus onClick={() => setMode(undefined)}>
            Keep
          </Button>
        </>
      )}
      {mode === undefined && (
        <>
          <IconButton icon={Pencil} label="Rename" onClick={() => setMode("renaming")} />
          <IconButton icon={Download} label="Export" onClick={() => perform(() => exportSession(id))} />
          <IconButton icon={Trash2} label="Delete" onClick={() => setMode("deleting")} />
        </>
      )}
    </fieldset>
  );
}
