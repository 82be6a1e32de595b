import { type ReactNode, useState } from "react";
import { readAmount } from "@/lib/context/read-amount";
import { Field } from "../ui/field";

interface AmountFieldProps {
  label: string;
  kind: "tokens" | "price";
  placeholder?: string;
  value?: number;
  onChange(value: number | undefined): void;
}

const EXPECTED = { tokens: "Enter a whole number, such as 8192 or 128k.", price: "Enter dollars, such as 2.50." };

/** Empty is unset. What cannot be read stays in the box, and unsets the value too. */
export function AmountField({ label, kind, placeholder, value, onChange }: AmountFieldProps): ReactNode {
  const [typed, setTyped] = useState(String(value ?? ""));
  const isUnreadable = typed.trim() !== "" && readAmount(typed, kind) === undefined;
  return (
    <Field label={label} problem={isUnreadable ? EXPECTED[kind] : undefined}>
      {(control) => (
        <input
          {...control}
          className="control tabular-nums"
          inputMode="decimal"
          autoComplete="off"
          placeholder={placeholder}
          value={typed}
          onChange={({ target }) => {
            setTyped(target.value);
            onChange(readAmount(target.value, kind));
          }}
        />
      )}
    </Field>
  );
}
