import { type ReactNode, useCallback, useEffect, useState } from "react";
import { openEmpty } from "@/lib/browser/session-actions";
import { useSession } from "@/lib/browser/session-store";
import { openExample } from "@/lib/browser/sessions";
import { listRecords } from "@/lib/browser/storage/record-list";
import { summaryOf } from "@/lib/browser/storage/records";
import { closeDialog, openDialog } from "@/lib/browser/view-store";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { FixedRows } from "../ui/fixed-rows";
import { Notice } from "../ui/notice";
import { ROW_HEIGHT, SessionRow, type SessionSummary } from "./session-row";

export function SessionsDialog(): ReactNode {
  const { id, session } = useSession();
  const [stored, setStored] = useState<SessionSummary[]>([]);
  const [problem, setProblem] = useState<string>();

  const perform = useCallback(async (action?: () => Promise<unknown>): Promise<void> => {
    try {
      setProblem(undefined);
      await action?.();
      const records = await listRecords();
      setStored(records.map((record) => ({ ...record, title: String(record.fields?.title ?? "Unreadable session") })));
    } catch (error) {
      setProblem((error as Error).message);
    }
  }, []);
  useEffect(() => void perform(), [perform]);

  const open = {
    id,
    title: session.title,
    ...summaryOf(session),
    updatedAt: stored.find((other) => other.id === id)?.updatedAt,
  };
  const rows = [open, ...stored.filter((other) => other.id !== id)];
  const footer = (
    <>
      <Button tone="quiet" className="mr-auto -ml-2" onClick={() => openDialog("import")}>
        Import…
      </Button>
      <Button onClick={() => openExample().then(closeDialog)}>Open the example</Button>
      <Button tone="primary" onClick={() => openEmpty().then(closeDialog)}>
        New session
      </Button>
    </>
  );
  return (
    <Dialog title="Sessions" description="They save themselves in this browser, and go nowhere else." footer={footer}>
      {problem && (
        <Notice role="alert" tone="bad">
          {problem}
        </Notice>
      )}
      <FixedRows count={rows.length} rowHeight={ROW_HEIGHT} className="-mx-2 max-h-[50vh]">
        {(position) => {
          const summary = rows[position] as SessionSummary;
          return <SessionRow key={summary.id} summary={summary} isOpen={position === 0} perform={perform} />;
        }}
      </FixedRows>
    </Dialog>
  );
}
