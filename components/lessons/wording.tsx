import type { ReactNode } from "react";
import { Sentence } from "../ui/notice";

/** A lesson's text, with the names of controls between asterisks. */
export function Wording({ children }: { children: string }): ReactNode {
  return children.split("*").map((piece, position) => (
    // biome-ignore lint/suspicious/noArrayIndexKey: the pieces of one text have no other identity
    <span key={position} className={position % 2 === 1 ? "font-semibold" : undefined}>
      <Sentence>{piece}</Sentence>
    </span>
  ));
}
