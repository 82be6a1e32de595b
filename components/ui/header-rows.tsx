import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import type { HeaderList } from "@/lib/session/types";
import { Button, IconButton } from "./button";

interface HeaderRowsProps {
  legend: string;
  rows: HeaderList;
  isUnavailable?: boolean;
  onChange(rows: HeaderList): void;
}

export function HeaderRows({ legend, rows, isUnavailable, onChange }: HeaderRowsProps): ReactNode {
  // A whole "Name: value" line pasted as the name would put its value into the session.
  const setName = (position: number, typed: string, value: string): void => {
    const [name = "", ...rest] = typed.split(":");
    onChange(rows.with(position, [name.trim(), rest.join(":").trim() || value]));
  };
  return (
    <fieldset className="space-y-1.5">
      <legend className="font-medium text-sm">{legend}</legend>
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
            onChange={({ target }) => onChange(rows.with(position, [name, target.value]))}
          />
          <IconButton icon={X} label="Remove header" onClick={() => onChange(rows.toSpliced(position, 1))} />
        </div>
      ))}
      <Button unavailable={isUnavailable} onClick={() => onChange([...rows, ["", ""]])}>
        <Plus aria-hidden size={14} /> Add header
      </Button>
    </fieldset>
  );
}
