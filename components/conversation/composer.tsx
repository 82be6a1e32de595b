import type { ReactNode } from "react";
import { sendMessage, stopLoop, useLoop } from "@/lib/browser/loop-control";
import { updateSession, useSession } from "@/lib/browser/session-store";
import { withMessageDraft } from "@/lib/session/drafts";
import { SHORTCUTS } from "../shell/shortcuts";
import { Button } from "../ui/button";
import { TextBox } from "../ui/text-box";

export function Composer(): ReactNode {
  const isLoading = useSession(({ isReady }) => !isReady);
  const message = useSession(({ session }) => session.drafts.message);
  const busy = useLoop((loop) => loop.busy);
  return (
    <div className="flex items-end gap-1.5 rounded-lg border border-edge p-1.5 has-[textarea:focus]:border-accent">
      <TextBox
        aria-label="Message"
        placeholder="Message"
        rows={1}
        value={message}
        disabled={isLoading}
        data-focus-home
        onText={(text) => updateSession((session) => withMessageDraft(session, text))}
        onKeyDown={(event) => {
          if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
          event.preventDefault();
          sendMessage();
        }}
        className="field-sizing-content max-h-48 min-h-8 block w-full resize-none px-1.5 py-1.5 outline-none"
      />
      {busy && (
        <Button onClick={stopLoop} aria-keyshortcuts={SHORTCUTS.stop.keys} title={`Stop (${SHORTCUTS.stop.words})`}>
          <span aria-hidden className="size-2.5 rounded-xs bg-bad" />
          Stop
        </Button>
      )}
      <Button
        tone="primary"
        unavailable={isLoading || busy || message.trim() === ""}
        onClick={sendMessage}
        aria-keyshortcuts={SHORTCUTS.send.keys}
        title={`Send (${SHORTCUTS.send.words})`}
      >
        Send
      </Button>
    </div>
  );
}
