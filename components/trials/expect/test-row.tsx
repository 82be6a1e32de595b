import { Check, ChevronDown, ChevronRight, Minus, X } from "lucide-react";
import type { ReactNode } from "react";
import { useLoop } from "@/lib/browser/loop-control";
import { openFailedRun } from "@/lib/browser/test-actions";
import { useTests } from "@/lib/browser/test-store";
import { asCode, counted, listOf } from "@/lib/schema/wording";
import type { Test } from "@/lib/session/types";
import { ASPECTS } from "@/lib/trials/case";
import { ASPECT_NAMES, type CaseResult, type FailedRuns, statusOf } from "@/lib/trials/expect/case-result";
import { nameOf } from "@/lib/trials/expect/session-cases";
import { Button } from "../../ui/button";
import { Sentence } from "../../ui/notice";
import { TestEditor } from "./test-editor";

const MOST_TOOLS = 3;
const MOST_FAILURES = 5;

const MARKS = {
  passed: { Icon: Check, label: "Passed", colour: "text-good" },
  failed: { Icon: X, label: "Failed", colour: "text-bad" },
  unscored: { Icon: Minus, label: "No result", colour: "text-muted" },
};

export function TestRow({ test, position }: { test: Test; position: number }): ReactNode {
  const result = useTests(({ results }) => results.get(test));
  const isOpen = useTests(({ editing }) => editing === position);
  const { Icon, label, colour } = MARKS[result ? statusOf(result) : "unscored"];
  const Chevron = isOpen ? ChevronDown : ChevronRight;
  const name = nameOf(test, position);
  return (
    <li aria-label={name}>
      <button
        type="button"
        aria-expanded={isOpen}
        onClick={() => useTests.setState({ editing: isOpen ? undefined : position })}
        className="flex w-full items-start gap-2 px-3 py-2 text-left hover:bg-sunken"
      >
        <Icon role="img" aria-label={label} size={14} className={`mt-[3px] shrink-0 ${colour}`} />
        <span className="min-w-0 flex-1">
          <span className="block truncate font-medium text-sm">{name}</span>
          <span className="block truncate text-muted text-xs">
            <Sentence>{expectationInWords(test)}</Sentence>
          </span>
        </span>
        {result && result.runs > 0 && (
          <span className={`text-sm tabular-nums ${colour}`}>
            {result.passes} of {result.runs}
          </span>
        )}
        <Chevron aria-hidden size={14} className="mt-[3px] shrink-0 text-muted" />
      </button>
      {result && statusOf(result) !== "passed" && <Faults test={test} result={result} />}
      {isOpen && <TestEditor test={test} position={position} />}
    </li>
  );
}

function expectationInWords({ calls, outcome }: Test): string {
  const names = calls.map(({ name }) => asCode(name));
  return `Expects ${listOf(names, "and", MOST_TOOLS) || "no call"}${outcome ? ", and an answer at the end" : ""}`;
}

function Faults({ test, result: { failures, obstacle, scores } }: { test: Test; result: CaseResult }): ReactNode {
  const commonest = failures.toSorted((a, b) => b.count - a.count).slice(0, MOST_FAILURES);
  const tallies = ASPECTS.flatMap((aspect) => {
    const tally = scores[aspect];
    return tally ? `${ASPECT_NAMES[aspect]} ${tally.passes} of ${tally.runs}` : [];
  });
  return (
    <div className="wrap-anywhere space-y-1.5 pr-3 pb-2.5 pl-[34px] text-xs leading-5">
      {tallies.length > 0 && <p className="text-muted tabular-nums">{tallies.join(" · ")}</p>}
      {commonest.map((failure) => (
        <Failure key={failure.reasons.join()} test={test} failure={failure} />
      ))}
      {failures.length > MOST_FAILURES && (
        <p className="text-muted">It also failed in {counted(failures.length - MOST_FAILURES, "other way")}.</p>
      )}
      {obstacle && (
        <p className="rounded-md bg-warn-soft px-2.5 py-1 text-warn">
          <Sentence>{`Not scored: ${obstacle}`}</Sentence>
        </p>
      )}
    </div>
  );
}

function Failure({ test, failure: { reasons, count, session } }: { test: Test; failure: FailedRuns }): ReactNode {
  const busy = useLoop((loop) => loop.busy);
  return (
    <div className="flex flex-wrap items-start justify-end gap-x-2 rounded-md bg-bad-soft py-1 pr-1 pl-2.5 text-bad">
      <div className="min-w-48 flex-1 py-0.5">
        {reasons.map((reason, position) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: the reasons of one run never change
          <p key={position}>
            <Sentence>{reason}</Sentence>
          </p>
        ))}
      </div>
      {count > 1 && <span className="py-0.5 tabular-nums">{counted(count, "run")}</span>}
      {session && (
        <Button tone="small" className="text-ink!" unavailable={busy} onClick={() => openFailedRun(test, session)}>
          Open as a branch
        </Button>
      )}
    </div>
  );
}
