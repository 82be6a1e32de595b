import type { ReactNode } from "react";
import type { Stretch } from "@/lib/compare/text-diff";
import { Skipped } from "../ui/skipped";

export function Stretches({ stretches }: { stretches: Stretch[] }): ReactNode {
  return stretches.map(({ kind, text }, position) => {
    if (kind === "same") return text;
    const key = `${kind} ${position}`;
    return kind === "skipped" ? <Skipped key={key} count={text.length} /> : <mark key={key}>{text}</mark>;
  });
}
