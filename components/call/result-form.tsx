import type { ReactNode, Ref } from "react";
import { useLoop } from "@/lib/browser/loop-control";
import { hasContent } from "@/lib/session/result-content";
import type { ResultContent } from "@/lib/session/types";
import { ResultFields } from "../result/result-fields";
import { isSubmitKey } from "../shell/shortcuts";
import { Button } from "../ui/button";

const BOX_ROLES = { "data-submits": true, "data-focus-home": true };

interface ResultFormProps {
  name: string;
  content: ResultContent;
  submitLabel: string;
  box: Ref<HTMLTextAreaElement>;
  onChange(content: ResultContent): void;
  onSubmit(): void;
  /** More buttons, before and after Fail. */
  children?: ReactNode;
  after: ReactNode;
}

export function ResultForm(props: ResultFormProps): ReactNode {
  const { name, content, submitLabel, box, onChange, onSubmit, children, after } = props;
  const busy = useLoop((loop) => loop.busy);
  return (
    <ResultFields
      label={`Result of ${name}`}
      toolName={name}
      content={content}
      onChange={onChange}
      box={{ ref: box, onKeyDown: (event) => isSubmitKey(event) && !busy && onSubmit(), ...BOX_ROLES }}
      after={after}
    >
      <Button
        tone={hasContent(content) ? "primary" : "plain"}
        unavailable={busy}
        onClick={onSubmit}
        title="Ctrl/⌘ + Enter"
      >
        {submitLabel}
      </Button>
      {children}
    </ResultFields>
  );
}
