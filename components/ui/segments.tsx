import type { ReactNode } from "react";

interface SegmentsProps<Value extends string> {
  label: string;
  options: Record<Value, string>;
  value: Value;
  onChange(value: NoInfer<Value>): void;
}

/** Switches between views of one thing. */
export function Segments<Value extends string>({ label, options, value, onChange }: SegmentsProps<Value>): ReactNode {
  return (
    <fieldset aria-label={label} className="flex @max-[17rem]:gap-0 gap-0.5">
      {Object.entries<string>(options).map(([option, name]) => (
        <button
          key={option}
          type="button"
          aria-pressed={option === value}
          onClick={() => onChange(option as Value)}
          className="h-6 rounded-md @max-[17rem]:px-1 px-1.5 font-medium @max-[17rem]:text-[11px] text-muted text-xs hover:text-ink aria-pressed:bg-line aria-pressed:text-ink"
        >
          {name}
        </button>
      ))}
    </fieldset>
  );
}
