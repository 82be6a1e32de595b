import clsx from "clsx";
import { Braces, Pencil } from "lucide-react";
import type { ReactNode } from "react";
import { disconnectServer } from "@/lib/browser/mcp-actions";
import { type ServerState, useMcp } from "@/lib/browser/mcp-store";
import { closeDialog } from "@/lib/browser/view-store";
import { counted } from "@/lib/schema/wording";
import { Badge } from "../ui/badge";
import { Button, IconButton } from "../ui/button";
import { Notice, Sentence } from "../ui/notice";
import { showTraffic } from "./show-traffic";

interface ServerRowProps {
  label: string;
  isShown: boolean;
  onShow(): void;
  onConnect(): void;
  /** Unset for a server on the command line. */
  onEdit?(): void;
}

export function ServerRow({ label, isShown, onShow, onConnect, onEdit }: ServerRowProps): ReactNode {
  const state = useMcp(({ servers }) => servers.get(label));
  const isActive = state !== undefined && state.problem === undefined;
  const showMessages = (): void => {
    closeDialog();
    showTraffic(label);
  };
  return (
    <li
      aria-label={label}
      className={clsx(
        "space-y-1.5 py-1.5 pr-1.5 pl-3",
        isShown ? "bg-sunken shadow-[inset_2px_0] shadow-accent" : "hover:bg-sunken",
      )}
    >
      <div className="flex items-center gap-1.5">
        <button type="button" aria-current={isShown} onClick={onShow} className="min-w-0 flex-1 text-left">
          <span className="code wrap-anywhere block">{label}</span>
          <span role="status" className="block truncate text-muted text-xs">
            {statusOf(state)}
          </span>
        </button>
        {state?.listing && (
          <span className="flex max-sm:hidden">
            <Badge tone="good">connected</Badge>
          </span>
        )}
        {Boolean(state?.messages.length) && (
          <IconButton icon={Braces} label="Show the messages in Wire" onClick={showMessages} />
        )}
        {onEdit && /^https?:/.test(label) && <IconButton icon={Pencil} label="Address and headers" onClick={onEdit} />}
        <Button onClick={isActive ? () => disconnectServer(label) : onConnect}>
          {isActive ? (state.listing ? "Disconnect" : "Cancel") : "Connect"}
        </Button>
      </div>
      {state?.problem && (
        <Notice role="alert" tone="bad" className="mr-1.5 mb-1.5 whitespace-pre-line">
          <Sentence>{state.problem}</Sentence>
        </Notice>
      )}
    </li>
  );
}

function statusOf(state: ServerState | undefined): string {
  if (!state || state.problem) return "Not connected";
  if (!state.listing) return "Connecting…";
  const { title, revision, tools } = state.listing;
  return [counted(tools.length, "tool"), `revision ${revision}`, title].filter(Boolean).join(" · ");
}
