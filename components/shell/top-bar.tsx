import { ChevronDown, Keyboard } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { LEARN_PATH, PLAYGROUND_PATH } from "@/lib/browser/paths";
import { useSession } from "@/lib/browser/session-store";
import { useSaveStatus } from "@/lib/browser/storage/autosave";
import { isLessonSession } from "@/lib/browser/storage/lesson-ids";
import { openDialog } from "@/lib/browser/view-store";
import { WIRE_NAMES } from "@/lib/wire/formats";
import { Button, IconButton } from "../ui/button";
import { SHORTCUTS } from "./shortcuts";

const SAVE_WORDS = { untouched: "", saving: "Saving…", saved: "Saved", failed: "Not saved" };
const LINK = "rounded-md px-1.5 py-1.5 text-sm hover:bg-raised sm:px-2";

export function TopBar(): ReactNode {
  const isLoading = useSession(({ isReady }) => !isReady);
  const isLesson = useSession(({ id }) => isLessonSession(id));
  const title = useSession(({ session }) => session.title);
  const connection = useSession(({ session }) => session.connection);
  const status = useSaveStatus((save) => save.status);
  const model = connection.kind === "simulated" ? "Simulated model" : connection.model || "No model chosen";

  useEffect(() => {
    if (isLoading) return;
    document.title = `${title} · Toolfiddle`;
    document.documentElement.removeAttribute("data-opening");
  }, [isLoading, title]);

  return (
    <header className="grid shrink-0 grid-cols-[minmax(0,1fr)_auto] items-center gap-x-1 gap-y-1.5 sm:gap-x-3 border-b px-3.5 py-1.5 sm:grid-cols-[minmax(0,1fr)_auto_minmax(0,1fr)]">
      <div className="flex min-w-0 items-center gap-1 max-sm:contents">
        <h1 className="font-bold text-[15px] tracking-tight">Toolfiddle</h1>
        <span aria-hidden className="pl-1 text-edge max-sm:hidden">
          /
        </span>
        <Button
          tone="quiet"
          title="Sessions"
          aria-haspopup="dialog"
          unavailable={isLoading}
          onClick={() => openDialog("sessions")}
          className="min-w-0 shrink! max-sm:row-start-2 max-sm:-ml-2 max-sm:max-w-full max-sm:justify-self-start"
        >
          <span className="sr-only">Sessions:</span>
          <span data-session-content className="truncate">
            {title}
          </span>
          <ChevronDown aria-hidden size={14} className="shrink-0 text-muted" />
        </Button>
        <span
          role="status"
          className={`whitespace-nowrap text-xs max-sm:sr-only ${status === "failed" ? "text-bad" : "text-muted"}`}
        >
          {SAVE_WORDS[status]}
        </span>
      </div>
      <Button
        title="Model and settings"
        aria-haspopup="dialog"
        unavailable={isLoading}
        onClick={() => openDialog("model")}
        className="min-w-0 max-w-[62vw] max-sm:col-start-2 max-sm:row-start-2 sm:max-w-[40vw]"
      >
        <span className="sr-only">Model:</span>
        <span data-session-content className="truncate">
          {model}
        </span>
        <span data-session-content className="font-normal text-muted">
          · {WIRE_NAMES[connection.wire]}
        </span>
        <ChevronDown aria-hidden size={14} className="shrink-0 text-muted" />
      </Button>
      <div className="flex items-center justify-end gap-2 max-sm:gap-1">
        <IconButton
          icon={Keyboard}
          label="Keyboard shortcuts"
          title={`Keyboard shortcuts (${SHORTCUTS.help.words})`}
          aria-haspopup="dialog"
          aria-keyshortcuts={SHORTCUTS.help.keys}
          className="max-wide:hidden"
          onClick={() => openDialog("shortcuts")}
        />
        {isLesson && (
          <a href={PLAYGROUND_PATH} className={LINK}>
            Playground
          </a>
        )}
        <a href={LEARN_PATH} className={LINK}>
          Learn
        </a>
        <Button
          unavailable={isLoading}
          className={isLesson ? "max-lg:hidden" : ""}
          onClick={() => openDialog("import")}
        >
          Import
        </Button>
        <Button tone="primary" unavailable={isLoading} onClick={() => openDialog("share")}>
          Share
        </Button>
      </div>
    </header>
  );
}
