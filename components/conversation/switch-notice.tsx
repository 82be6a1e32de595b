import type { ReactNode } from "react";
import { useLoop } from "@/lib/browser/loop-control";
import { useSession } from "@/lib/browser/session-store";
import { openDialog } from "@/lib/browser/view-store";
import { connectionLeft } from "@/lib/models/last-connection";
import { connectionName } from "@/lib/models/providers";
import { Button } from "../ui/button";

export function SwitchNotice(): ReactNode {
  const left = useSession(({ session }) => connectionLeft(session));
  const busy = useLoop((loop) => loop.busy);
  if (!left || busy) return null;
  return (
    <div className="flex shrink-0 items-center gap-2 border-t bg-accent-soft py-1 pr-3.5 pl-5 text-accent text-xs">
      <p className="wrap-anywhere flex-1">This conversation was with {connectionName(left)}.</p>
      <Button tone="small" className="font-medium text-accent!" onClick={() => openDialog("switch")}>
        See what changes
      </Button>
    </div>
  );
}
