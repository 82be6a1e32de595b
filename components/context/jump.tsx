import type { ReactNode } from "react";
import { showTurn } from "@/lib/browser/show-turn";
import { closeDialog } from "@/lib/browser/view-store";

/** Leaves the dialog for a turn of the conversation. Without one, it is plain text. */
export function Jump({ turn, children }: { turn: number | undefined; children: ReactNode }): ReactNode {
  if (turn === undefined) return <span className="min-w-0 truncate">{children}</span>;
  const jump = (): void => {
    closeDialog();
    showTurn(turn);
  };
  return (
    <button type="button" onClick={jump} className="min-w-0 truncate text-left underline underline-offset-2">
      {children}
    </button>
  );
}
