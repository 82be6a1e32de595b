import clsx from "clsx";
import { X } from "lucide-react";
import type { ReactNode } from "react";
import type { MockOutcome } from "@/lib/loop/mocks/mock";
import { ResultView } from "../../result/result-view";
import { Badge } from "../../ui/badge";
import { IconButton } from "../../ui/button";
import { CodeView } from "../../ui/code-view";
import { Notice, Sentence } from "../../ui/notice";
import type { Trial } from "./use-trial";

const TITLES = { result: "Result", "no-answer": "No answer", failed: "The mock failed" };

interface TrialViewProps {
  trial: Trial;
  /** The mock has changed since, or is running again. */
  isStale: boolean;
  onClose(): void;
}

export function TrialView({ trial: { outcome, verdict, checkProblem }, isStale, onClose }: TrialViewProps): ReactNode {
  const result = outcome.kind === "result" ? outcome : undefined;
  const remarks = checkProblem ? [checkProblem] : (verdict?.findings.map(({ message }) => message) ?? []);
  return (
    <div className={clsx("space-y-2 px-3.5 pt-2 pb-3", isStale && "faded")}>
      <div className="-mr-1.5 flex items-start">
        <div className="flex min-h-6 flex-1 flex-wrap items-center gap-x-2 gap-y-1 text-xs">
          <h3 className="font-medium">{TITLES[outcome.kind]}</h3>
          {result?.how && <span className="text-muted">{result.how}</span>}
          {result?.content.isError && <Badge tone="bad">error</Badge>}
          {verdict?.schema === "pass" && <Badge tone="good">✓ Output schema</Badge>}
          {verdict?.schema === "fail" && <Badge tone="bad">✕ Output schema</Badge>}
        </div>
        <IconButton icon={X} label="Hide the trial" onClick={onClose} />
      </div>
      <OutcomeView outcome={outcome} />
      {remarks.length > 0 && (
        <Notice tone="warn" className="space-y-1 text-xs">
          {remarks.map((remark) => (
            <p key={remark}>
              <Sentence>{remark}</Sentence>
            </p>
          ))}
        </Notice>
      )}
      {outcome.logs && (
        <div className="border-t pt-2">
          <h3 className="font-medium text-xs">Console</h3>
          <CodeView
            label="Console output"
            text={outcome.logs.join("\n")}
            isPlain
            className="-mx-3.5 -mb-2 max-h-40 text-muted"
          />
        </div>
      )}
    </div>
  );
}

function OutcomeView({ outcome }: { outcome: MockOutcome }): ReactNode {
  if (outcome.kind === "result") return <ResultView label="Result of the trial" content={outcome.content} />;
  return (
    <Notice tone={outcome.kind === "failed" ? "bad" : "neutral"}>
      <Sentence>{outcome.kind === "failed" ? outcome.message : outcome.reason}</Sentence>
    </Notice>
  );
}
