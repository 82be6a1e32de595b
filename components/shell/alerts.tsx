import { X } from "lucide-react";
import type { ReactNode } from "react";
import { useSession } from "@/lib/browser/session-store";
import { saveNow, useSaveStatus } from "@/lib/browser/storage/autosave";
import { useView } from "@/lib/browser/view-store";
import { Button, IconButton } from "../ui/button";
import { Sentence } from "../ui/notice";

const BAR = "flex shrink-0 flex-wrap items-center gap-2 border-b px-3.5 py-2 text-sm";

async function exportOpenSession(): Promise<void> {
  await (await import("@/lib/browser/transfer")).exportSession(useSession.getState().id);
}

export function Alerts(): ReactNode {
  const alert = useView((view) => view.alert);
  const save = useSaveStatus();
  return (
    <>
      {save.status === "failed" && (
        <div role="alert" className={`${BAR} bg-bad-soft`}>
          <p className="min-w-80 flex-1 text-bad">
            This session is not saved, because {save.cause}. It lasts as long as this tab. Export it, or delete older
            sessions.
          </p>
          <Button onClick={exportOpenSession}>Export</Button>
          <Button onClick={saveNow}>Save again</Button>
        </div>
      )}
      {alert && (
        <div role="alert" className={`${BAR} bg-warn-soft`}>
          <p className="wrap-anywhere flex-1 text-warn">
            <Sentence>{alert}</Sentence>
          </p>
          <IconButton icon={X} label="Dismiss" onClick={() => useView.setState({ alert: undefined })} />
        </div>
      )}
    </>
  );
}
