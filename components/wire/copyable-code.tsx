import type { ReactNode } from "react";
import type { Span } from "@/lib/json/span";
import { CodeView } from "../ui/code-view";
import { CopyButton } from "../ui/copy-button";

interface CopyableCodeProps {
  label: string;
  shown: string;
  copyLabel: string;
  copied: string;
  mark?: Span;
  isPlain?: boolean;
}

export function CopyableCode({ label, shown, copyLabel, copied, mark, isPlain }: CopyableCodeProps): ReactNode {
  return (
    <div className="relative flex min-h-0 flex-1 flex-col">
      <span className="absolute top-1.5 right-3 z-10 rounded-md bg-sunken">
        <CopyButton label={copyLabel} text={() => copied} />
      </span>
      <CodeView label={label} text={shown} mark={mark} isPlain={isPlain} className="flex-1" />
    </div>
  );
}
