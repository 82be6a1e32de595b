import type { ReactNode } from "react";
import { updateSession, useSession } from "@/lib/browser/session-store";
import { CALLING_NAMES } from "@/lib/session/calling";
import type { Settings } from "@/lib/session/types";
import { onDemand } from "../ui/on-demand";

const ToolPromptEditor = onDemand(async () => (await import("./tool-prompt-editor")).ToolPromptEditor);

const EFFECTS = {
  native: "the provider's tools API",
  prompted: "calls are parsed out of text",
  structured: "one JSON object with an intent",
};

function setCalling(chosen: string): void {
  const calling = chosen === "native" ? undefined : (chosen as Settings["calling"]);
  updateSession((session) => ({ ...session, settings: { ...session.settings, calling } }));
}

/** How the model is told of the tools, and how its calls come back. */
export function CallingRow(): ReactNode {
  const calling = useSession(({ session }) => session.settings.calling);
  return (
    <>
      <label className="flex items-center gap-1">
        <span className="font-semibold text-xs">Calling</span>
        <select
          aria-label="Way of calling"
          value={calling ?? "native"}
          onChange={({ target }) => setCalling(target.value)}
          className="field-sizing-content h-7 min-w-0 truncate rounded-md bg-surface px-2 text-muted text-sm hover:bg-sunken"
        >
          {(["native", "prompted", "structured"] as const).map((way) => (
            <option key={way} value={way}>
              {CALLING_NAMES[way]}: {EFFECTS[way]}
            </option>
          ))}
        </select>
      </label>
      {calling && <ToolPromptEditor kind={calling} />}
    </>
  );
}
