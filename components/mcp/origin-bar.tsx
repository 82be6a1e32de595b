import type { ReactNode } from "react";
import { setTrusted, standingIn, useMcp } from "@/lib/browser/mcp-store";
import { openDialog } from "@/lib/browser/view-store";
import type { McpOrigin } from "@/lib/session/types";
import { Button } from "../ui/button";
import { TrustBox } from "./trust-box";

/** Says which server a tool is from, and under which name. */
export function OriginBar({ origin, name }: { origin: McpOrigin; name: string }): ReactNode {
  const standing = useMcp((mcp) => standingIn(mcp, origin));
  return (
    <div className="shrink-0 space-y-1 border-b bg-sunken px-3.5 py-2 text-muted text-xs">
      <p className="wrap-anywhere">
        From the MCP server <code className="font-mono text-ink">{origin.server}</code>
        {origin.tool !== name && (
          <>
            , where it is named <code className="font-mono text-ink">{origin.tool}</code>
          </>
        )}
        .
      </p>
      {standing ? (
        <TrustBox checked={standing === "trusted"} onChange={(isTrusted) => setTrusted(origin, isTrusted)} />
      ) : (
        <p className="flex items-center justify-between gap-2">
          Not connected, so its mock answers, or you do.
          <Button tone="small" className="text-accent!" onClick={() => openDialog("mcp")}>
            Connect…
          </Button>
        </p>
      )}
    </div>
  );
}
