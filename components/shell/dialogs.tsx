import { type ComponentType, type ReactNode, useEffect, useState } from "react";
import { closeDialog, type DialogName, showAlert, useView } from "@/lib/browser/view-store";
import { CrashGuard } from "../ui/crash-guard";

const LOADERS: Record<DialogName, () => Promise<ComponentType>> = {
  model: async () => (await import("../model/model-dialog")).ModelDialog,
  "confirm-endpoint": async () => (await import("../model/confirm-endpoint-dialog")).ConfirmEndpointDialog,
  share: async () => (await import("../share/share-dialog")).ShareDialog,
  import: async () => (await import("../import/import-dialog")).ImportDialog,
  sessions: async () => (await import("../sessions/sessions-dialog")).SessionsDialog,
};

/** Loads each on first use. Suspense would do the same, but holds what it has loaded back for 300 ms. */
export function Dialogs(): ReactNode {
  const name = useView((view) => view.dialog);
  const [loaded, setLoaded] = useState<Partial<Record<DialogName, ComponentType>>>({});
  useEffect(() => {
    if (!name) return;
    LOADERS[name]().then(
      (component) => setLoaded((before) => ({ ...before, [name]: component })),
      () => {
        closeDialog();
        showAlert("A part of Toolfiddle could not be loaded. Check that this site is reachable, and try again.");
      },
    );
  }, [name]);
  const Shown = name && loaded[name];
  return (
    Shown && (
      <CrashGuard key={name}>
        <Shown />
      </CrashGuard>
    )
  );
}
