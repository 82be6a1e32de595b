import type { ReactNode } from "react";
import { ruleEntry } from "@/lib/rules/catalog";
import { LessonLink } from "../lessons/lesson-link";
import { Sentence } from "../ui/notice";

export function Explanation({ rule }: { rule: string }): ReactNode {
  const { explanation = "", appliesTo, source } = ruleEntry(rule) ?? {};
  return (
    <p className="text-ink">
      <Sentence>{explanation}</Sentence> <span className="font-mono text-muted text-xs">{rule}</span>
      <span className="mt-1 block text-accent empty:hidden">
        <LessonLink rule={rule} />
      </span>
      {(appliesTo || source) && (
        <span className="mt-1 block text-muted text-xs">
          {appliesTo && <Sentence>{`Applies to: ${appliesTo}. `}</Sentence>}
          {source && <Sentence>{`Source: ${source.title} (read ${source.date}).`}</Sentence>}
        </span>
      )}
    </p>
  );
}
