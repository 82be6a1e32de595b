import { type ReactNode, useState } from "react";

interface NumberFieldProps {
  label: string;
  unit?: string;
  value: number;
  least?: number;
  onChange(value: number): void;
}

/** A whole number. It takes digits only, and while it is empty it stands for the least. */
export function NumberField({ label, unit, value, least = 0, onChange }: NumberFieldProps): ReactNode {
  const [typed, setTyped] = useState<string>();
  const numberIn = (text: string): number => Math.max(least, Number(text));
  return (
    <label className="flex shrink-0 items-center gap-1.5 text-muted text-xs">
      {label}
      <input
        inputMode="numeric"
        aria-label={unit ? `${label} in ${unit}` : label}
        maxLength={9}
        value={typed !== undefined && numberIn(typed) === value ? typed : value}
        onFocus={({ target }) => target.select()}
        onBlur={() => setTyped(undefined)}
        onChange={({ target }) => {
          if (!/^\d*$/.test(target.value)) return;
          setTyped(target.value);
          onChange(numberIn(target.value));
        }}
        className="control field-sizing-content h-7 w-auto! min-w-9! max-w-24 px-2! text-right tabular-nums"
      />
      {unit}
    </label>
  );
}
