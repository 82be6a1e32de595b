import type { ReactNode } from "react";
import { explanationOf } from "@/lib/rules/catalog";
import { Sentence } from "../ui/notice";

export function Explanation({ rule }: { rule: string }): ReactNode {
  return (
    <p className="text-ink">
      <Sentence>{explanationOf(rule) ?? ""}</Sentence> <span className="font-mono text-muted text-xs">{rule}</span>
    </p>
  );
}
