import type { ReactNode } from "react";
import { Sentence } from "../ui/notice";

export function Hint({ children }: { children: string }): ReactNode {
  return (
    <p className="wrap-anywhere text-muted text-xs leading-relaxed">
      <Sentence>{children}</Sentence>
    </p>
  );
}
