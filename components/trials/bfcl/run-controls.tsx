import { type ReactNode, useMemo } from "react";
import { resultsOf, runCases } from "@/lib/browser/bfcl-actions";
import { useBfcl } from "@/lib/browser/bfcl-store";
import { useSession } from "@/lib/browser/session-store";
import type { BfclCase } from "@/lib/import/bfcl/types";
import { counted, formatCount } from "@/lib/schema/wording";
import { modelSetupOf } from "@/lib/trials/bfcl/session";
import { Button } from "../../ui/button";
import { Sentence } from "../../ui/notice";
import { setupWords } from "./score-summary";
import { useInputTokens } from "./use-input-tokens";

/** Cases that the present model has been scored on are not asked again, until there are no others. */
export function RunControls({ chosen }: { chosen: BfclCase[] }): ReactNode {
  const session = useSession((state) => state.session);
  const results = useBfcl((state) => state.results);
  const model = useBfcl((state) => state.model);
  const present = useMemo(() => modelSetupOf(session), [session]);
  const kept = useMemo(() => resultsOf({ results, model }, present), [results, model, present]);
  const left = useMemo(() => chosen.filter(({ id }) => !kept.get(id)?.runs), [chosen, kept]);
  const isAgain = left.length === 0 && chosen.length > 0;
  const cases = isAgain ? chosen : left;
  const tokens = useInputTokens(cases, present);
  const estimate = typeof tokens === "number" ? `about ${formatCount(tokens)} tokens in` : "counting tokens…";
  const more = `Run ${formatCount(cases.length)} more`;
  return (
    <>
      <p role="status" className="wrap-anywhere min-w-48 flex-1 text-muted text-sm">
        {tokens instanceof Error ? (
          <Sentence>{tokens.message}</Sentence>
        ) : (
          `${counted(cases.length, "request")} to ${setupWords(present)} · ${estimate}`
        )}
      </p>
      <Button
        tone="primary"
        unavailable={cases.length === 0 || tokens instanceof Error}
        onClick={() => runCases(cases, kept)}
      >
        {isAgain ? "Run again" : cases.length < chosen.length ? more : `Run ${counted(cases.length, "case")}`}
      </Button>
    </>
  );
}
