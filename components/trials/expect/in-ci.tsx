import type { ReactNode } from "react";
import { useSession } from "@/lib/browser/session-store";
import { useTests } from "@/lib/browser/test-store";
import { exportSession, sessionFileName } from "@/lib/browser/transfer";
import { showToast } from "@/lib/browser/view-store";
import { commandLine } from "@/lib/trials/expect/command-line";
import { Button } from "../../ui/button";
import { CopyButton } from "../../ui/copy-button";

export function InCi(): ReactNode {
  const { id, session, unconfirmedUrl } = useSession();
  const repeat = useTests((state) => state.repeat);
  const { title, connection } = session;
  const isTrusted = connection.kind === "endpoint" && connection.baseUrl !== unconfirmedUrl;
  const command = commandLine(sessionFileName(title), connection, isTrusted, repeat);
  return (
    <div className="space-y-1">
      <div className="-mr-1.5 flex items-center justify-between">
        <h3 className="font-medium text-sm">In CI</h3>
        <Button tone="small" onClick={() => exportSession(id).catch(({ message }: Error) => showToast(message))}>
          Download the file
        </Button>
      </div>
      <div className="flex items-start gap-1 rounded-md bg-raised py-1 pr-1 pl-3">
        <figure aria-label="Command" className="wrap-anywhere min-w-0 flex-1 font-mono text-xs leading-6">
          {command}
        </figure>
        <CopyButton label="Copy the command" text={() => command} />
      </div>
      <p className="text-muted text-xs">
        It also checks the tools' contracts. The key comes from <code>TOOLFIDDLE_API_KEY</code>.
      </p>
    </div>
  );
}
