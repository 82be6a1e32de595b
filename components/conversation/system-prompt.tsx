import type { ReactNode } from "react";
import { setSessionFields, useSession } from "@/lib/browser/session-store";
import { CallingRow } from "./calling-row";

export function SystemPrompt(): ReactNode {
  const system = useSession(({ session }) => session.system);
  return (
    <div>
      <div className="flex items-start gap-1 pt-1">
        <span aria-hidden className="py-1 font-semibold text-xs leading-5">
          System
        </span>
        <textarea
          aria-label="System prompt"
          placeholder="Add a system prompt"
          rows={1}
          value={system}
          onChange={({ target }) => setSessionFields({ system: target.value })}
          className="field-sizing-content max-h-20 min-w-0 flex-1 resize-none rounded-md px-2 py-1 text-muted text-sm leading-5 hover:bg-sunken focus:max-h-80 focus:text-ink"
        />
      </div>
      <CallingRow />
    </div>
  );
}
