import { type ReactNode, useEffect, useRef } from "react";
import { useLoop } from "@/lib/browser/loop-control";
import type { ResultContent } from "@/lib/session/types";
import { isSubmitKey } from "../shell/shortcuts";
import { Button } from "../ui/button";
import { Checkbox } from "../ui/field";
import { TextBox } from "../ui/text-box";

interface ResultFormProps {
  name: string;
  content: ResultContent;
  submitLabel: string;
  wantsFocus: boolean;
  onChange(content: ResultContent): void;
  onSubmit(): void;
  /** More buttons. */
  children: ReactNode;
}

export function ResultForm(props: ResultFormProps): ReactNode {
  const { name, content, submitLabel, wantsFocus, onChange, onSubmit, children } = props;
  const busy = useLoop((loop) => loop.busy);
  const box = useRef<HTMLTextAreaElement>(null);
  useEffect(() => {
    if (wantsFocus) box.current?.focus();
  }, [wantsFocus]);
  return (
    <div className="space-y-2">
      <TextBox
        ref={box}
        aria-label={`Result of ${name}`}
        placeholder="JSON or text, sent as you type it"
        spellCheck={false}
        data-submits
        value={content.text}
        data-focus-home
        onText={(text) => onChange({ text, isError: content.isError })}
        onKeyDown={(event) => isSubmitKey(event) && !busy && onSubmit()}
        className="control code field-sizing-content block max-h-64 min-h-14 text-[12.5px]!"
      />
      <div className="flex flex-wrap items-center gap-2">
        <Button tone={content.text ? "primary" : "plain"} unavailable={busy} onClick={onSubmit} title="Ctrl/⌘ + Enter">
          {submitLabel}
        </Button>
        {children}
        <span className="ml-auto">
          <Checkbox checked={content.isError} onChange={(isError) => onChange({ text: content.text, isError })}>
            Mark as error
          </Checkbox>
        </span>
      </div>
    </div>
  );
}
