import type { ReactNode } from "react";
import { changeSettings } from "@/lib/browser/connection-actions";
import { useSession } from "@/lib/browser/session-store";
import { showToast } from "@/lib/browser/view-store";
import { PROMPT_SETTINGS, promptTemplateOf } from "@/lib/models/compose/tool-prompt";
import { DEFAULT_CLOSER, DEFAULT_OPENER, type TextCalling } from "@/lib/session/calling";
import { Button } from "../ui/button";
import { Field } from "../ui/field";
import { TextBox } from "../ui/text-box";
import { AFTER_LAYOUT_MS } from "../ui/use-focus-request";

const HINTS = {
  prompted: "It follows the system prompt. `{{tools}}`, `{{opener}}` and `{{closer}}` are filled in.",
  structured: "It follows the system prompt. `{{tools}}` is filled in.",
};

const DELIMITERS = [
  { setting: "callOpener", label: "Opening delimiter", unset: DEFAULT_OPENER },
  { setting: "callCloser", label: "Closing delimiter", unset: DEFAULT_CLOSER },
] as const;

export function ToolPromptEditor({ kind }: { kind: TextCalling["kind"] }): ReactNode {
  const settings = useSession(({ session }) => session.settings);
  const setting = PROMPT_SETTINGS[kind];
  const isEdited = settings[setting] !== undefined;
  return (
    <details className="mt-1 rounded-lg border" onToggle={({ currentTarget }) => keepInView(currentTarget)}>
      <summary className="px-3 py-1.5 text-muted text-xs">
        The prompt that stands in for the tools API{isEdited && " (edited)"}
      </summary>
      <div className="space-y-2.5 border-t p-3">
        <Field label="Tool prompt" hint={HINTS[kind]}>
          {(control) => (
            <TextBox
              {...control}
              spellCheck={false}
              value={promptTemplateOf(settings, kind)}
              onText={(text) => changeSettings({ [setting]: text })}
              className="control field-sizing-content block max-h-72 font-mono text-xs!"
            />
          )}
        </Field>
        {kind === "prompted" && (
          <div className="grid grid-cols-2 gap-3">
            {DELIMITERS.map(({ setting: delimiter, label, unset }) => (
              <Field key={delimiter} label={label}>
                {(control) => (
                  <input
                    {...control}
                    className="control font-mono"
                    spellCheck={false}
                    placeholder={unset}
                    value={settings[delimiter] ?? ""}
                    onChange={({ target }) => changeSettings({ [delimiter]: target.value || undefined })}
                  />
                )}
              </Field>
            ))}
          </div>
        )}
        {isEdited && <Button onClick={() => restore(setting, settings[setting])}>Restore the default</Button>}
      </div>
    </details>
  );
}

/** The conversation holds on to its end as this grows. */
function keepInView(details: HTMLDetailsElement): void {
  if (details.open) setTimeout(() => details.scrollIntoView({ block: "nearest" }), AFTER_LAYOUT_MS);
}

function restore(setting: string, edited: string | undefined): void {
  changeSettings({ [setting]: undefined });
  showToast("Restored the default prompt.", () => changeSettings({ [setting]: edited }));
}
