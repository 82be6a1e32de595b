import { type ReactNode, useRef } from "react";

interface NameInputProps {
  label: string;
  name: string;
  /** Undefined when the name stays as it is. */
  onDone(name: string | undefined): void;
}

const focusAndSelect = (input: HTMLInputElement | null): void => {
  input?.focus();
  input?.select();
};

/** Renames something in place. Enter or leaving the field keeps the new name, and Escape keeps the old one. */
export function NameInput({ label, name, onDone }: NameInputProps): ReactNode {
  const isDone = useRef(false);
  const finish = (typed: string): void => {
    if (isDone.current) return;
    isDone.current = true;
    onDone(typed.trim() === name ? undefined : typed.trim() || undefined);
  };
  return (
    <input
      ref={focusAndSelect}
      aria-label={label}
      defaultValue={name}
      spellCheck={false}
      data-keeps-escape
      className="control h-7 flex-1"
      onBlur={({ target }) => finish(target.value)}
      onKeyDown={(event) => {
        const { key, currentTarget } = event;
        // Otherwise the same Enter would press the button that gets the focus next.
        if (key === "Enter") event.preventDefault();
        if (key === "Enter") finish(currentTarget.value);
        if (key === "Escape") finish(name);
      }}
    />
  );
}
