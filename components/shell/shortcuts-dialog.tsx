import { Fragment, type ReactNode } from "react";
import { Dialog } from "../ui/dialog";

/** `Mod` is Ctrl or ⌘. */
const GROUPS: Record<string, [action: string, ...keys: string[]][]> = {
  Anywhere: [
    ["Send the message", "Mod", "Enter"],
    ["Step", "Alt", "Enter"],
    ["Run", "Mod", "Shift", "Enter"],
    ["Stop, or close a dialog", "Esc"],
    ["Show this list, unless you are typing", "?"],
  ],
  "In the conversation": [
    ["Send, from the message", "Enter"],
    ["Break a line in the message", "Shift", "Enter"],
    ["Submit a result or an edit", "Mod", "Enter"],
  ],
  "In the editor": [
    ["Move on", "Esc", "then", "Tab"],
    ["Suggest keywords", "Ctrl", "Space"],
    ["Find", "Mod", "F"],
  ],
  "On what has the focus": [
    ["Go through frames or tokens", "↑", "↓", "Home", "End"],
    ["Switch tabs, scrub, or resize a pane", "←", "→"],
  ],
};

const APPLE_KEYS: Record<string, string> = { Mod: "⌘", Alt: "⌥" };
const OTHER_KEYS: Record<string, string> = { Mod: "Ctrl" };

export function ShortcutsDialog(): ReactNode {
  return (
    <Dialog title="Keyboard shortcuts" description="Tab reaches everything else.">
      {Object.entries(GROUPS).map(([place, shortcuts]) => (
        <section key={place} className="text-sm">
          <h3 className="mb-1 font-semibold text-xs">{place}</h3>
          <dl className="grid grid-cols-[1fr_auto] items-center gap-x-3 gap-y-1">
            {shortcuts.map(([action, ...keys]) => (
              <Fragment key={action}>
                <dt>{action}</dt>
                <dd className="flex items-center justify-end gap-1 text-muted text-xs">
                  {keys.map((key) => (key === "then" ? key : <Key key={key} name={key} />))}
                </dd>
              </Fragment>
            ))}
          </dl>
        </section>
      ))}
    </Dialog>
  );
}

function Key({ name }: { name: string }): ReactNode {
  const names = navigator.userAgent.includes("Macintosh") ? APPLE_KEYS : OTHER_KEYS;
  return (
    <kbd className="min-w-6 rounded border border-edge bg-sunken px-1.5 text-center font-sans text-ink leading-5">
      {names[name] ?? name}
    </kbd>
  );
}
