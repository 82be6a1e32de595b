import { type ReactNode, useEffect } from "react";
import { markHydrated } from "@/lib/browser/boot";
import { useView } from "@/lib/browser/view-store";
import { CrashGuard } from "../ui/crash-guard";
import { onDemand } from "../ui/on-demand";
import { Alerts } from "./alerts";
import { Dialogs } from "./dialogs";
import { listenForDroppedFiles } from "./file-drop";
import { keepFocus } from "./keep-focus";
import { Panes } from "./panes";
import { listenForShortcuts } from "./shortcuts";
import { Toasts } from "./toasts";
import { TopBar } from "./top-bar";

const TourPanel = onDemand(async () => (await import("../lessons/tour-panel")).TourPanel);
const BfclBar = onDemand(async () => (await import("../trials/bfcl/bfcl-bar")).BfclBar);

/** The screen, which a lesson's page gives its guidance. */
export function Shell({ lesson }: { lesson?: ReactNode }): ReactNode {
  const hasTour = useView(({ tour }) => tour !== undefined);
  const hasBfcl = useView((view) => view.hasBfcl);
  useEffect(() => markHydrated(), []);
  useEffect(listenForShortcuts, []);
  useEffect(keepFocus, []);
  useEffect(listenForDroppedFiles, []);
  return (
    <div className="flex h-dvh flex-col overflow-hidden">
      <TopBar />
      <Alerts />
      <CrashGuard>{hasBfcl && <BfclBar />}</CrashGuard>
      <CrashGuard>{hasTour ? <TourPanel /> : lesson}</CrashGuard>
      <Panes />
      <Toasts />
      <Dialogs />
    </div>
  );
}
