import { Wrench } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useCanFix } from "@/lib/browser/problems-store";
import { previewFix } from "@/lib/browser/request-actions";
import type { Problem } from "@/lib/loop/problems";
import type { Finding } from "@/lib/rules/finding";
import { Button } from "../ui/button";
import { Notice, Sentence } from "../ui/notice";
import { onDemand } from "../ui/on-demand";

const TONES = { error: "bad", warning: "warn", hint: "neutral" } as const;

const Explanation = onDemand(async () => (await import("./explanation")).Explanation);

interface FindingsProps {
  findings: Finding[];
  /** Those of the same place, which know the fixes. */
  problems?: Problem[];
}

/** A notice for each rule and severity. */
export function Findings({ findings, problems = [] }: FindingsProps): ReactNode {
  const groups = new Map<string, [Finding, ...Finding[]]>();
  for (const finding of findings) {
    const key = `${finding.rule} ${finding.severity}`;
    const group = groups.get(key);
    groups.set(key, group ? [...group, finding] : [finding]);
  }
  return [...groups].map(([key, group]) => <RuleFindings key={key} group={group} problems={problems} />);
}

function RuleFindings({ group, problems }: { group: [Finding, ...Finding[]]; problems: Problem[] }): ReactNode {
  const [{ rule, severity }] = group;
  const [isExplained, setExplained] = useState(false);
  const canFix = useCanFix();
  const messages = [...new Set(group.map(({ message }) => message))];
  const fixes = new Map(
    problems.flatMap((problem) => (problem.fix && problem.finding.rule === rule ? [[problem.fix.title, problem]] : [])),
  );
  const why = (
    <button
      type="button"
      aria-expanded={isExplained}
      onClick={() => setExplained(!isExplained)}
      className="whitespace-nowrap underline underline-offset-2"
    >
      Why this happens
    </button>
  );
  return (
    <Notice tone={TONES[severity]} data-rule={rule} className="space-y-1">
      {messages.map((message) => (
        <p key={message}>
          <span className="sr-only">{severity}: </span>
          <Sentence>{message}</Sentence> {message === messages.at(-1) && why}
        </p>
      ))}
      {isExplained && <Explanation rule={rule} />}
      {[...fixes].map(([title, problem]) => (
        <Button
          key={title}
          className="mr-2 h-auto! min-h-7 max-w-full whitespace-normal! text-left text-ink"
          unavailable={!canFix}
          onClick={() => previewFix(problem)}
        >
          <Wrench aria-hidden size={13} className="shrink-0" />
          <span>
            <Sentence>{`${title}…`}</Sentence>
          </span>
        </Button>
      ))}
    </Notice>
  );
}
