import { ChevronDown, ChevronUp, CircleX, Lightbulb, TriangleAlert } from "lucide-react";
import { type ReactNode, useEffect, useMemo, useState } from "react";
import { useCanFix, useProblems, watchProblems } from "@/lib/browser/problems-store";
import { previewFix } from "@/lib/browser/request-actions";
import { currentSession } from "@/lib/browser/session-store";
import { showToolFinding, useToolFindings, watchToolFindings } from "@/lib/browser/tool-findings";
import { showProblem } from "@/lib/browser/trace-actions";
import { showToast, useView } from "@/lib/browser/view-store";
import { placedCalls } from "@/lib/loop/next-action";
import type { Problem } from "@/lib/loop/problems";
import type { Finding } from "@/lib/rules/finding";
import { counted, withoutBackticks } from "@/lib/schema/wording";
import { isAssistant } from "@/lib/session/tree";
import { toolLabel } from "@/lib/wire/tool-definition";
import { Badge } from "../ui/badge";
import { Button } from "../ui/button";
import { FixedRows } from "../ui/fixed-rows";
import { Sentence } from "../ui/notice";

const ROW_HEIGHT = 44;

const SEVERITIES = {
  error: { tone: "bad", Icon: CircleX, colour: "text-bad" },
  warning: { tone: "warn", Icon: TriangleAlert, colour: "text-warn" },
  hint: { tone: "neutral", Icon: Lightbulb, colour: "text-muted" },
} as const;

type ToolFinding = ReturnType<typeof useToolFindings.getState>["findings"][number];
type Row = Problem | { about: "tool"; finding: ToolFinding };

export function ProblemList(): ReactNode {
  useEffect(watchProblems, []);
  useEffect(watchToolFindings, []);
  const { problems, source, checked } = useProblems();
  const toolFindings = useToolFindings(({ findings }) => findings);
  const rows = useMemo(() => {
    // A paste's diagnosis has its tools in it.
    const onTools = source?.kind === "paste" ? [] : toolFindings.map((finding): Row => ({ about: "tool", finding }));
    const all = [...problems, ...onTools];
    return Object.keys(SEVERITIES).flatMap((severity) => all.filter(({ finding }) => finding.severity === severity));
  }, [problems, source, toolFindings]);
  const [isOpen, setOpen] = useState(false);

  const pointsAtFault = useView((view) => view.pointsAtFault);
  useEffect(() => {
    if (!pointsAtFault || !checked) return;
    useView.setState({ pointsAtFault: false });
    const worst = problems.find(({ finding }) => finding.severity !== "hint");
    if (worst) showProblem(worst);
    else showToast("No rule finds a fault in this.");
    useView.setState({ pane: "conversation" });
    setOpen(worst !== undefined);
  }, [pointsAtFault, checked, problems]);

  if (rows.length === 0) return null;
  const Chevron = isOpen ? ChevronDown : ChevronUp;
  return (
    <div className="shrink-0 border-t">
      <button
        type="button"
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
        className="flex h-8 w-full items-center gap-2 px-5 font-semibold text-xs hover:bg-sunken"
      >
        Problems
        {Object.entries(SEVERITIES).map(([severity, { tone }]) => {
          const count = rows.filter(({ finding }) => finding.severity === severity).length;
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
          count={rows.length}
          rowHeight={ROW_HEIGHT}
          className="max-h-40 border-t"
        >
          {(position) => <ProblemRow key={position} row={rows[position] as Row} />}
        </FixedRows>
      )}
    </div>
  );
}

function ProblemRow({ row }: { row: Row }): ReactNode {
  const { severity, message, rule }: Finding = row.finding;
  const { Icon, colour } = SEVERITIES[severity];
  const subject = subjectOf(row);
  const canFix = useCanFix();
  return (
    <div className="flex h-11 items-center pr-3 hover:bg-raised">
      <button
        type="button"
        title={`${withoutBackticks(message)} (${rule})`}
        data-rule={rule}
        onClick={() => (row.about === "tool" ? showToolFinding(row.finding) : showProblem(row))}
        className="flex h-full min-w-0 flex-1 items-center gap-2 pr-2 pl-5 text-left text-xs"
      >
        <Icon aria-label={severity} size={14} className={`shrink-0 ${colour}`} />
        <span className="wrap-anywhere line-clamp-2">
          {subject && !message.includes(subject) && <span className="mr-2 font-medium font-mono">{subject}</span>}
          <Sentence>{message}</Sentence>
        </span>
      </button>
      {row.about !== "tool" && row.fix && (
        <Button
          tone="small"
          className="text-accent!"
          title={withoutBackticks(row.fix.title)}
          unavailable={!canFix}
          onClick={() => previewFix(row)}
        >
          Fix…
        </Button>
      )}
    </div>
  );
}

/** The tool that it is about. */
function subjectOf(row: Row): string | undefined {
  const { tools, turns } = currentSession();
  if (row.about === "tool") {
    const tool = tools.find(({ id }) => id === row.finding.toolId);
    return tool && toolLabel(tool.definition);
  }
  if (row.tool !== undefined) return row.tool;
  const turn = turns[row.turn ?? -1];
  return turn && isAssistant(turn) ? placedCalls(turn)[row.index ?? -1]?.call.name : undefined;
}
