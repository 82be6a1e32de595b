import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { changeEndpoint } from "@/lib/browser/connection-actions";
import { type Secrets, setSecrets } from "@/lib/browser/vault";
import type { HeaderList } from "@/lib/session/types";
import { Button, IconButton } from "../ui/button";

/** The names go into the session, and the values go where keys go. */
export function HeaderFields({ names, secrets }: { names: string[]; secrets: Secrets | undefined }): ReactNode {
  const unclaimed = [...(secrets?.headers ?? [])];
  const rows: HeaderList = names.map((name) => {
    const position = unclaimed.findIndex(([known]) => known === name);
    return position === -1 ? [name, ""] : (unclaimed.splice(position, 1)[0] as [string, string]);
  });
  const setRows = (changed: HeaderList): void => {
    if (secrets) setSecrets(secrets.origin, { headers: [...changed, ...unclaimed] });
    changeEndpoint({ headerNames: changed.map(([name]) => name) });
  };
  // A whole "Name: value" line pasted as the name would put its value into the session.
  const setName = (position: number, typed: string, value: string): void => {
    const [name = "", ...rest] = typed.split(":");
    setRows(rows.with(position, [name.trim(), rest.join(":").trim() || value]));
  };
  return (
    <fieldset className="space-y-1.5">
      <legend className="font-medium text-sm">Extra headers</legend>
      <p className="text-muted text-xs">Their values are kept like keys.</p>
      {rows.map(([name, value], position) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: the name changes as it is typed
        <div key={position} className="flex items-center gap-2">
          <input
            aria-label="Header name"
            placeholder="Name"
            className="control font-mono"
            spellCheck={false}
            value={name}
            onChange={({ target }) => setName(position, target.value, value)}
          />
          <input
            aria-label="Header value"
            placeholder="Value"
            autoComplete="off"
            spellCheck={false}
            className="control not-focus:[-webkit-text-security:disc] font-mono"
            value={value}
            onChange={({ target }) => setRows(rows.with(position, [name, target.value]))}
          />
          <IconButton icon={X} label="Remove header" onClick={() => setRows(rows.toSpliced(position, 1))} />
        </div>
      ))}
      <Button unavailable={!secrets} onClick={() => setRows([...rows, ["", ""]])}>
        <Plus aria-hidden size={14} /> Add header
      </Button>
    </fieldset>
  );
}
