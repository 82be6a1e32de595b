import { ChevronDown, ChevronUp, CircleX, Lightbulb, TriangleAlert } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { useProblems, watchProblems } from "@/lib/browser/problems-store";
import { showProblem } from "@/lib/browser/trace-actions";
import type { Problem } from "@/lib/loop/problems";
import { Badge } from "../ui/badge";
import { FixedRows } from "../ui/fixed-rows";
import { Sentence } from "../ui/notice";
import { counted } from "../ui/quantities";

const ROW_HEIGHT = 28;

const SEVERITIES = {
  error: { tone: "bad", Icon: CircleX, colour: "text-bad" },
  warning: { tone: "warn", Icon: TriangleAlert, colour: "text-warn" },
  hint: { tone: "neutral", Icon: Lightbulb, colour: "text-muted" },
} as const;

export function ProblemList(): ReactNode {
  useEffect(watchProblems, []);
  const problems = useProblems((state) => state.problems);
  const [isOpen, setOpen] = useState(false);
  if (problems.length === 0) return null;
  const Chevron = isOpen ? ChevronDown : ChevronUp;
  return (
    <div className="shrink-0 border-y">
      <button
        type="button"
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
        className="flex h-8 w-full items-center gap-2 px-5 font-semibold text-xs hover:bg-sunken"
      >
        Problems
        {Object.entries(SEVERITIES).map(([severity, { tone }]) => {
          const count = problems.filter(({ finding }) => finding.severity === severity).length;
          return (
            count > 0 && (
              <Badge key={severity} tone={tone}>
                {counted(count, severity)}
              </Badge>
            )
          );
        })}
        <Chevron aria-hidden size={14} className="ml-auto text-muted" />
      </button>
      {isOpen && (
        <FixedRows
          role="group"
          aria-label="Problems"
          count={problems.length}
          rowHeight={ROW_HEIGHT}
          className="max-h-44 border-t"
        >
          {(position) => <ProblemRow key={position} problem={problems[position] as Problem} />}
        </FixedRows>
      )}
    </div>
  );
}

function ProblemRow({ problem }: { problem: Problem }): ReactNode {
  const { severity, message, rule } = problem.finding;
  const { Icon, colour } = SEVERITIES[severity];
  return (
    <button
      type="button"
      title={`${message.replaceAll("`", "")} (${rule})`}
      onClick={() => showProblem(problem)}
      className="flex h-7 w-full items-center gap-2 px-5 text-left text-xs hover:bg-raised"
    >
      <Icon aria-label={severity} size={14} className={`shrink-0 ${colour}`} />
      <span className="max-w-[30%] shrink-0 truncate font-medium font-mono">{problem.placed.call.name}</span>
      <span className="min-w-0 flex-1 truncate">
        <Sentence>{message}</Sentence>
      </span>
    </button>
  );
}
