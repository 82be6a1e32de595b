import { type ReactNode, useState } from "react";
import { useLoop } from "@/lib/browser/loop-control";
import { useSession } from "@/lib/browser/session-store";
import { runTests } from "@/lib/browser/test-actions";
import { useAreResultsStale, useTests } from "@/lib/browser/test-store";
import { counted } from "@/lib/schema/wording";
import type { Test } from "@/lib/session/types";
import { statusOf } from "@/lib/trials/expect/case-result";
import { loopNotes } from "@/lib/trials/expect/session-cases";
import { Button } from "../../ui/button";
import { Dialog } from "../../ui/dialog";
import { Notice, Sentence } from "../../ui/notice";
import { RunProgress } from "../repeat/run-progress";
import { InCi } from "./in-ci";
import { Scores } from "./scores";
import { TestRow } from "./test-row";

const REPEATS = [1, 3, 5, 10, 20, 50, 100];
const PAGE = 50;

export function TestsDialog(): ReactNode {
  const session = useSession((state) => state.session);
  const { results, progress, problem, ranOn } = useTests();
  const isStale = useAreResultsStale();
  const { tests = [] } = session;
  const shownResults = tests.flatMap((test) => results.get(test) ?? []);
  const hasScores = shownResults.some(({ runs }) => runs > 0);
  const notes = [
    hasScores && isStale && "The tools, the prompt or the settings have changed since this run.",
    hasScores && ranOn?.connection.kind === "simulated" && "The simulated model tells nothing about real ones.",
    ...loopNotes(session),
  ].filter((note) => note !== false);
  return (
    <Dialog
      title="Tests"
      description="Each asks the model again, with the present tools, system prompt and settings."
      isWide
      footer={progress ? <RunProgress progress={progress} /> : <RunControls tests={tests} />}
    >
      {problem && (
        <Notice tone="bad" role="alert">
          <Sentence>{problem}</Sentence>
        </Notice>
      )}
      {hasScores && <Scores results={shownResults} />}
      {notes.length > 0 && (
        <Notice tone="warn" className="max-h-24 overflow-y-auto">
          <Sentence>{notes.join(" ")}</Sentence>
        </Notice>
      )}
      {tests.length === 0 ? (
        <p className="text-muted text-sm">There are no tests. Choose “Make a test” on a model turn.</p>
      ) : (
        <>
          <TestList tests={tests} />
          <InCi />
        </>
      )}
    </Dialog>
  );
}

/** Of a long list, the first page is shown, and beyond it what needs a look. */
function TestList({ tests }: { tests: Test[] }): ReactNode {
  const { results, editing } = useTests();
  const [most, setMost] = useState(PAGE);
  const hasFailed = (test: Test): boolean => {
    const result = results.get(test);
    return result !== undefined && statusOf(result) === "failed";
  };
  const failed = new Set(tests.filter(hasFailed).slice(0, most));
  const shown = [...tests.entries()].filter(([at, test]) => at < most || at === editing || failed.has(test));
  return (
    <div className="space-y-1">
      <ul aria-label="Tests" className="divide-y overflow-hidden rounded-lg border">
        {shown.map(([position, test]) => (
          <TestRow key={position} test={test} position={position} />
        ))}
      </ul>
      {shown.length < tests.length && (
        <Button tone="small" onClick={() => setMost(most * 2)}>
          Show more of the {counted(tests.length - shown.length, "other test")}
        </Button>
      )}
    </div>
  );
}

function RunControls({ tests }: { tests: Test[] }): ReactNode {
  const repeat = useTests((state) => state.repeat);
  const busy = useLoop((loop) => loop.busy);
  const mayNeedMore = tests.some(({ outcome }) => outcome);
  return (
    <>
      <label className="mr-auto flex items-center gap-2 text-sm">
        Runs of each
        <select
          value={repeat}
          onChange={({ target }) => useTests.setState({ repeat: Number(target.value) })}
          className="control h-8 w-auto!"
        >
          {REPEATS.map((count) => (
            <option key={count}>{count}</option>
          ))}
        </select>
      </label>
      <p className="flex-1 text-muted text-sm max-sm:order-first max-sm:basis-full sm:px-2">
        {counted(tests.length * repeat, "request")}
        {mayNeedMore && " or more"}
      </p>
      <Button tone="primary" unavailable={busy || tests.length === 0} onClick={runTests}>
        Run the tests
      </Button>
    </>
  );
}
