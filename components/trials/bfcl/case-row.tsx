import type { ReactNode } from "react";
import { openCase } from "@/lib/browser/bfcl-actions";
import type { BfclCase } from "@/lib/import/bfcl/types";
import { withoutBackticks } from "@/lib/schema/wording";
import { type CaseResult, statusOf } from "@/lib/trials/expect/case-result";
import { Badge } from "../../ui/badge";
import { Button } from "../../ui/button";
import { Sentence } from "../../ui/notice";

export const ROW_HEIGHT = 48;

const TONES = { passed: "good", failed: "bad", unscored: "warn" } as const;
const QUESTION_SHOWN = 200;

export const questionOf = ({ messages }: BfclCase): string =>
  messages.findLast(({ role }) => role === "user")?.content ?? "";

export function CaseRow({ bfcl, result }: { bfcl: BfclCase; result: CaseResult | undefined }): ReactNode {
  const status = result && statusOf(result);
  const why = result?.failures[0]?.reasons.join(" ") ?? result?.obstacle;
  return (
    // biome-ignore lint/a11y/useSemanticElements: the rows of a virtual list are not its direct children
    <div role="listitem" className="flex items-center gap-2 px-3 hover:bg-sunken" style={{ height: ROW_HEIGHT }}>
      <div className="min-w-0 flex-1">
        <p className="flex items-baseline gap-2">
          <span className="code max-w-full shrink-0 truncate">{bfcl.id}</span>
          {why && <span className="truncate text-muted text-xs">{questionOf(bfcl).slice(0, QUESTION_SHOWN)}</span>}
        </p>
        <p title={why && withoutBackticks(why)} className={`truncate text-xs ${why ? "" : "text-muted"}`}>
          {why ? <Sentence>{why}</Sentence> : questionOf(bfcl).slice(0, QUESTION_SHOWN)}
        </p>
      </div>
      {status && <Badge tone={TONES[status]}>{status === "unscored" ? "not scored" : status}</Badge>}
      <Button
        tone="small"
        aria-label={`Open ${bfcl.id}`}
        className={status === "passed" ? "invisible" : ""}
        onClick={() => openCase(bfcl, result)}
      >
        Open
      </Button>
    </div>
  );
}
