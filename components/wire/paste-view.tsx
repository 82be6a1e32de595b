import { type ReactNode, useCallback } from "react";
import { useLoop } from "@/lib/browser/loop-control";
import { editPastedBody, openExchange, sendAsPasted } from "@/lib/browser/request-actions";
import { useSession } from "@/lib/browser/session-store";
import { useView } from "@/lib/browser/view-store";
import { reviewer } from "@/lib/browser/workers/reviewer";
import { setupDrift } from "@/lib/models/setup-drift";
import type { StoredPaste } from "@/lib/session/types";
import { Button } from "../ui/button";
import { useAwaited } from "../ui/use-awaited";
import { CopyableCode } from "./copyable-code";

export function PasteView({ paste }: { paste: StoredPaste }): ReactNode {
  const { text, exchange } = paste;
  const mark = useView((view) => view.pasteMark);
  const busy = useLoop((loop) => loop.busy);
  const hasDrifted = useSession(({ session }) => setupDrift(session, paste).length > 0);
  const read = useCallback(
    () => reviewer.run(text, (api) => api.outline({ kind: "paste", text, exchange })).catch(() => undefined),
    [text, exchange],
  );
  const { descriptions = [], isRequest } = useAwaited(text, read) ?? {};
  return (
    <>
      <div className="shrink-0 space-y-2 border-b px-3.5 py-2 text-xs">
        {descriptions.length > 1 ? (
          <select
            aria-label="Exchange in the paste"
            className="control"
            value={exchange}
            disabled={busy}
            onChange={({ target }) => openExchange({ text, exchange: Number(target.value) })}
          >
            {descriptions.map((description, position) => (
              // biome-ignore lint/suspicious/noArrayIndexKey: an exchange has no other identity
              <option key={position} value={position}>
                {position + 1} of {descriptions.length}: {description}
              </option>
            ))}
          </select>
        ) : (
          <p className="min-h-4 text-muted">{descriptions[0] && `Read as ${descriptions[0]}.`}</p>
        )}
        {(isRequest || hasDrifted) && (
          <div className="flex flex-wrap gap-2">
            {isRequest && (
              <>
                <Button unavailable={busy} title="Faults included" onClick={() => sendAsPasted(paste)}>
                  Send as it is
                </Button>
                <Button unavailable={busy} onClick={() => editPastedBody(paste)}>
                  Edit and send…
                </Button>
              </>
            )}
            {hasDrifted && (
              <Button unavailable={busy} onClick={() => openExchange({ text, exchange })}>
                Restore its set-up
              </Button>
            )}
          </div>
        )}
      </div>
      <CopyableCode
        label="Pasted text"
        shown={text}
        isPlain={!/^\s*(\[\s*)?\{\s*"/.test(text)}
        mark={mark}
        copyLabel="Copy the pasted text"
        copied={text}
      />
    </>
  );
}
