import clsx from "clsx";
import { X } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { dismissToast, type Toast, useView } from "@/lib/browser/view-store";
import { Button, IconButton } from "../ui/button";

const SHOWN_MS = 5000;
const SHOWN_WITH_UNDO_MS = 30_000;

export function Toasts(): ReactNode {
  const toasts = useView((view) => view.toasts);
  // A dialog has its buttons at the bottom.
  const hasDialog = useView((view) => view.dialog !== undefined);
  return (
    <div
      aria-live="polite"
      className={clsx(
        "pointer-events-auto fixed right-3 z-50 flex max-w-[calc(100vw-1.5rem)] flex-col items-end gap-2",
        hasDialog ? "top-2 max-sm:mr-12" : "wide:bottom-11 max-wide:top-2",
      )}
    >
      {toasts.map((toast) => (
        <ToastCard key={toast.id} toast={toast} />
      ))}
    </div>
  );
}

function ToastCard({ toast: { id, message, undo } }: { toast: Toast }): ReactNode {
  useEffect(() => {
    const timer = setTimeout(() => dismissToast(id), undo ? SHOWN_WITH_UNDO_MS : SHOWN_MS);
    return () => clearTimeout(timer);
  }, [id, undo]);
  const undoAndDismiss = (): void => {
    dismissToast(id);
    undo?.();
  };
  return (
    <div className="flex min-h-10 w-fit max-w-sm items-center gap-1 rounded-lg border border-edge bg-surface py-1 pr-1.5 pl-3 text-sm shadow-lg">
      <span className="wrap-anywhere mr-1">{message}</span>
      {undo && (
        <Button tone="quiet" className="font-medium text-accent" onClick={undoAndDismiss}>
          Undo
        </Button>
      )}
      <IconButton icon={X} label="Dismiss" onClick={() => dismissToast(id)} />
    </div>
  );
}
