import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { useView } from "@/lib/browser/view-store";
import { counted, formatCount, withoutBackticks } from "@/lib/schema/wording";
import type { Tool } from "@/lib/session/types";
import { type ContractState, useContract } from "./use-contract";

export function summaryOf({ outcomes, problem }: ContractState): { words: string; tone: "good" | "bad" | "neutral" } {
  if (problem) return { words: "not checked", tone: "neutral" };
  if (outcomes.includes(undefined)) return { words: "checking…", tone: "neutral" };
  const failing = outcomes.filter((outcome) => !outcome?.holds).length;
  const rows = counted(outcomes.length, "row");
  if (failing > 0)
    return { words: `${formatCount(failing)} of ${rows} ${failing === 1 ? "fails" : "fail"}`, tone: "bad" };
  return { words: outcomes.length === 1 ? "1 row holds" : `all ${rows} hold`, tone: "good" };
}

const TONES = { good: "text-good", bad: "bg-bad-soft text-bad", neutral: "text-muted" };

/** Under the definition, so that an edit that breaks the contract shows as it is made. */
export function ContractLine({ tool }: { tool: Tool }): ReactNode {
  const contract = useContract(tool);
  const { words, tone } = summaryOf(contract);
  return (
    <button
      type="button"
      onClick={() => useView.setState({ toolTab: "contract" })}
      className={clsx(
        "flex shrink-0 items-center justify-between gap-2 border-t px-3.5 py-2 text-left text-xs",
        TONES[tone],
      )}
    >
      <span aria-live="polite" className="wrap-anywhere line-clamp-3">
        Contract: {words}
        {contract.problem && `. ${withoutBackticks(contract.problem)}`}
      </span>
      <ChevronRight aria-hidden size={14} className="shrink-0" />
    </button>
  );
}
