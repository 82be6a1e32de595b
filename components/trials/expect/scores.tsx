import type { ReactNode } from "react";
import { formatCount } from "@/lib/schema/wording";
import { ASPECT_NAMES, type CaseResult, totalScores } from "@/lib/trials/expect/case-result";

/** The four scores over some results. A run counts towards those that could be told of it. */
export function Scores({ results }: { results: CaseResult[] }): ReactNode {
  return (
    <dl aria-label="Scores" className="grid grid-cols-2 gap-2 sm:grid-cols-4">
      {totalScores(results).map(([aspect, { runs, passes }]) => (
        <div key={aspect} className="rounded-md bg-raised px-3 py-2">
          <dt className="text-muted text-xs">{ASPECT_NAMES[aspect]}</dt>
          {runs === 0 ? (
            <dd className="text-muted text-sm">not scored</dd>
          ) : (
            <dd className={`font-semibold text-sm tabular-nums ${passes === runs ? "text-good" : "text-bad"}`}>
              {formatCount(passes)} of {formatCount(runs)}
            </dd>
          )}
        </div>
      ))}
    </dl>
  );
}
