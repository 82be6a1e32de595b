import type { ReactNode } from "react";
import type { Attempt } from "@/lib/browser/mcp-store";
import { Button } from "../ui/button";
import { Notice } from "../ui/notice";
import { showTraffic } from "./show-traffic";

export function RunningCall({ attempt: { origin, messages } }: { attempt: Attempt }): ReactNode {
  const stray = messages.findLast(({ from }) => from === "stdout");
  return (
    <div className="space-y-1.5 text-xs">
      <p className="flex min-h-6 items-center gap-2">
        <span className="font-semibold">Result</span>
        <span className="min-w-0 flex-1 truncate text-muted">Waiting for {origin.server}…</span>
        <Button tone="small" onClick={() => showTraffic()}>
          JSON-RPC
        </Button>
      </p>
      {stray && (
        <Notice tone="warn">The server wrote something that is not JSON-RPC: {stray.text.slice(0, 200)}</Notice>
      )}
    </div>
  );
}
