"use client";

import { type ReactNode, useEffect } from "react";
import { boot } from "@/lib/browser/boot";
import { Alerts } from "./alerts";
import { Dialogs } from "./dialogs";
import { listenForDroppedFiles } from "./file-drop";
import { keepFocus } from "./keep-focus";
import { Panes } from "./panes";
import { listenForShortcuts } from "./shortcuts";
import { Toasts } from "./toasts";
import { TopBar } from "./top-bar";

// Opening the session does not wait for React.
let markHydrated = (): void => undefined;
if (typeof window !== "undefined") {
  boot(
    new Promise((resolve) => {
      markHydrated = resolve;
    }),
  );
}

export function Playground(): ReactNode {
  useEffect(() => markHydrated(), []);
  useEffect(listenForShortcuts, []);
  useEffect(keepFocus, []);
  useEffect(listenForDroppedFiles, []);
  return (
    <div className="flex h-dvh flex-col overflow-hidden">
      <TopBar />
      <Alerts />
      <Panes />
      <Toasts />
      <Dialogs />
    </div>
  );
}
