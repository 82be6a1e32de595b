import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { useSession } from "@/lib/browser/session-store";
import { useAreResultsStale, useTests } from "@/lib/browser/test-store";
import { openDialog } from "@/lib/browser/view-store";
import { formatCount } from "@/lib/schema/wording";
import { statusOf } from "@/lib/trials/expect/case-result";
import { Badge } from "../../ui/badge";

/** Under the conversation, for as long as the session has tests. */
export function TestsBar(): ReactNode {
  const tests = useSession(({ session }) => session.tests) ?? [];
  const { results, progress } = useTests();
  const isStale = useAreResultsStale();
  const statuses = tests.map((test) => {
    const result = isStale ? undefined : results.get(test);
    return result ? statusOf(result) : "unscored";
  });
  const badges = [
    { status: "failed", tone: "bad", words: "failed" },
    { status: "passed", tone: "good", words: "passed" },
    { status: "unscored", tone: progress ? "accent" : "neutral", words: progress ? "running" : "to run" },
  ] as const;
  return (
    <button
      type="button"
      aria-haspopup="dialog"
      onClick={() => openDialog("tests")}
      className="flex h-8 w-full shrink-0 items-center gap-2 border-t px-5 font-semibold text-xs hover:bg-sunken"
    >
      Tests
      {badges.map(({ status, tone, words }) => {
        const count = statuses.filter((one) => one === status).length;
        return (
          count > 0 && (
            <Badge key={status} tone={tone}>
              {formatCount(count)} {words}
            </Badge>
          )
        );
      })}
      <ChevronRight aria-hidden size={14} className="ml-auto text-muted" />
    </button>
  );
}
