import { type ReactNode, useState } from "react";
import type { Finding } from "@/lib/rules/finding";
import { Notice, Sentence } from "../ui/notice";
import { onDemand } from "../ui/on-demand";

const TONES = { error: "bad", warning: "warn", hint: "neutral" } as const;

const Explanation = onDemand(async () => (await import("./explanation")).Explanation);

/** A notice for each rule and severity. */
export function Findings({ findings }: { findings: Finding[] }): ReactNode {
  const groups = new Map<string, [Finding, ...Finding[]]>();
  for (const finding of findings) {
    const key = `${finding.rule} ${finding.severity}`;
    const group = groups.get(key);
    groups.set(key, group ? [...group, finding] : [finding]);
  }
  return [...groups].map(([key, group]) => <RuleFindings key={key} group={group} />);
}

function RuleFindings({ group }: { group: [Finding, ...Finding[]] }): ReactNode {
  const [{ rule, severity }] = group;
  const [isExplained, setExplained] = useState(false);
  const messages = [...new Set(group.map(({ message }) => message))];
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
    </Notice>
  );
}
