import type { ClipboardEvent, ComponentProps, ReactNode } from "react";
import { counted } from "@/lib/schema/wording";
import { Button } from "./button";

/** A browser lays a text box out whole at every change, which takes seconds for megabytes. */
const LONGEST_EDITABLE = 200_000;
const EXCERPT = 300;

interface TextBoxProps extends Omit<ComponentProps<"textarea">, "onChange"> {
  value: string;
  onText(text: string): void;
}

/** A text area that takes a paste of any size. A huge text is held whole, and only its start is shown. */
export function TextBox({ value, onText, ...rest }: TextBoxProps): ReactNode {
  const isHuge = value.length > LONGEST_EDITABLE;
  const onPaste = (event: ClipboardEvent<HTMLTextAreaElement>): void => {
    const pasted = event.clipboardData.getData("text/plain");
    if (isHuge || pasted.length <= LONGEST_EDITABLE) return;
    event.preventDefault();
    const { selectionStart, selectionEnd } = event.currentTarget;
    onText(value.slice(0, selectionStart) + pasted + value.slice(selectionEnd));
  };
  return (
    <div className="min-w-0 flex-1">
      <textarea
        {...rest}
        value={isHuge ? `${value.slice(0, EXCERPT)}…` : value}
        readOnly={isHuge}
        onChange={({ target }) => onText(target.value)}
        onPaste={onPaste}
      />
      {isHuge && (
        <p className="flex items-center gap-1 px-1.5 text-muted text-xs">
          {counted(value.length, "character")}: all kept, but too long to edit here.
          <Button tone="small" onClick={() => onText("")}>
            Clear
          </Button>
        </p>
      )}
    </div>
  );
}
