import type { ReactNode } from "react";
import { useShallow } from "zustand/react/shallow";
import { useProblems } from "@/lib/browser/problems-store";
import type { PlacedCall } from "@/lib/loop/next-action";
import type { Judgement } from "@/lib/loop/verdicts";
import { hasFailed } from "@/lib/rules/verdict";
import { ChangedSchema } from "./changed-schema";
import { Conversions } from "./conversions";
import { Findings } from "./findings";

export function CallFindings({ placed, judgement }: { placed: PlacedCall; judgement: Judgement }): ReactNode {
  const { turn, index } = placed.key;
  const problems = useProblems(
    useShallow((state) =>
      state.problems.filter((found) => found.turn === turn && found.index === index && found.about !== "result"),
    ),
  );
  // A paste's diagnosis knows more than the call alone shows, such as what a logger cut.
  const isInPaste = useProblems(({ source, checked }) => source?.kind === "paste" && turn <= (checked?.head ?? -1));
  const isDiagnosed = isInPaste && !judgement.coerces;
  const found = (about: string): Judgement["findings"] =>
    problems.flatMap((problem) =>
      problem.about === about && problem.finding.rule !== "provider/error" ? [problem.finding] : [],
    );
  const findings = [...(isDiagnosed ? found("call") : judgement.findings), ...found("conversation")];
  return (
    <>
      <Conversions conversions={judgement.conversions} />
      <Findings findings={findings} problems={problems} />
      {hasFailed(judgement) && <ChangedSchema placed={placed} />}
      {hasFailed(judgement) && findings.length === 0 && (
        <p className="text-muted text-xs">This follows from another fault in the paste. See Problems.</p>
      )}
    </>
  );
}
