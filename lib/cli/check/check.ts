import { UnreadablePaste } from "@/lib/import/text/paste";
import { ignoreOutputErrorEvents, print } from "../print";
import { jsonLine } from "../printable";
import { StoppableThread, WORKER_FILES } from "../thread";
import type { CheckApi } from "./check.worker";
import type { CheckArguments } from "./check-arguments";
import { checkInThread } from "./checker";
import type { FileReport } from "./file-report";
import { type Counts, summary, textLines } from "./output";
import { readInput } from "./read-input";

/** Prints each file's report as it is ready, and returns the exit code. */
export async function check({ files, provider, printsJson }: CheckArguments): Promise<number> {
  ignoreOutputErrorEvents();
  const counts: Counts = { error: 0, warning: 0, hint: 0, checked: 0, unreadable: 0 };
  for await (const report of reportsOf(files, provider)) {
    counts["error" in report ? "unreadable" : "checked"]++;
    if ("findings" in report) for (const { severity } of report.findings) counts[severity]++;
    if (printsJson) await print(process.stdout, [jsonLine(report)]);
    else await print("error" in report ? process.stderr : process.stdout, textLines(report));
  }
  const hasFindings = counts.error + counts.warning + counts.hint > 0;
  if (!printsJson) await print(process.stdout, hasFindings ? ["", summary(counts)] : [summary(counts)]);
  if (counts.unreadable > 0) return 2;
  return counts.error > 0 ? 1 : 0;
}

async function* reportsOf(files: string[], provider: string | undefined): AsyncGenerator<FileReport> {
  const thread = new StoppableThread<CheckApi>(WORKER_FILES.check);
  try {
    for (const file of files) {
      try {
        yield { file, ...(await checkInThread(thread, await readInput(file), provider)) };
      } catch (error) {
        if (!(error instanceof UnreadablePaste)) throw error;
        yield { file, error: error.message };
      }
    }
  } finally {
    await thread.close();
  }
}
