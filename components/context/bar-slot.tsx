import type { ReactNode } from "react";
import { currentSession } from "@/lib/browser/session-store";
import { CrashGuard } from "../ui/crash-guard";
import { onDemand, PRELOAD_AFTER_MS } from "../ui/on-demand";

// The bar starts the tokenizer, which is a megabyte, so the first screen and the editor go first.
const NextRequestBar = onDemand(async () => {
  await new Promise((resolve) => setTimeout(resolve, PRELOAD_AFTER_MS));
  if (currentSession().tools.length > 0) await Promise.allSettled([import("../editor/monaco-editor")]);
  return (await import("./next-request-bar")).NextRequestBar;
});

/** It has its height from the start, so nothing moves when the bar arrives. */
export function BarSlot(): ReactNode {
  return (
    <div className="mt-auto grid min-h-19 shrink-0 border-t">
      <CrashGuard>
        <NextRequestBar />
      </CrashGuard>
    </div>
  );
}
