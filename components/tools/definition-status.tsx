import clsx from "clsx";
import type { ReactNode } from "react";
import { showToolFinding } from "@/lib/browser/tool-findings";
import type { CheckedTool, SessionToolFinding } from "@/lib/browser/tools-check";
import type { Tool } from "@/lib/session/types";
import { readDefinition } from "@/lib/wire/tool-definition";
import { Sentence } from "../ui/notice";
import { onDemand } from "../ui/on-demand";

/** The gravest first. */
const TONES = { error: "bg-bad-soft text-bad", warning: "bg-warn-soft text-warn", hint: "bg-raised text-muted" };

const FixButton = onDemand(async () => (await import("./fix-button")).FixButton);
const LessonLink = onDemand(async () => (await import("../lessons/lesson-link")).LessonLink);

/** The gravest finding on a definition, with its fix. */
export function DefinitionStatus({ tool, checked }: { tool: Tool; checked?: CheckedTool }): ReactNode {
  const { problem } = readDefinition(tool.definition);
  // Broken JSON is told at once, where findings wait for a pause in typing.
  const isBroken = problem !== undefined && problem.path === undefined;
  const findings = isBroken ? [] : (checked?.findings.filter(({ path }) => path) ?? []);
  const first = firstOf(findings);
  const message = isBroken ? `Cannot be read: ${problem.message}.` : first?.message;
  return (
    <div
      className={clsx("wrap-anywhere shrink-0 text-xs", message && ["px-3.5 py-2", TONES[first?.severity ?? "error"]])}
    >
      <p role="status">{message && <Sentence>{message}</Sentence>}</p>
      {checked && first && (
        <div className="mt-1.5 flex flex-wrap items-center gap-x-3 gap-y-1">
          {first.fix && <FixButton tool={tool} checked={checked} fix={first.fix} />}
          <button type="button" onClick={() => showToolFinding(first)} className="underline underline-offset-2">
            Show where
          </button>
          <LessonLink rule={first.rule} />
          {findings.length > 1 && <span className="ml-auto">{findings.length - 1} more</span>}
        </div>
      )}
    </div>
  );
}

/** Among equally grave ones, the first with a fix. */
function firstOf(findings: SessionToolFinding[]): SessionToolFinding | undefined {
  const groups = Object.keys(TONES).map((severity) => findings.filter((finding) => finding.severity === severity));
  const gravest = groups.find((group) => group.length > 0);
  return gravest?.find(({ fix }) => fix) ?? gravest?.[0];
}
