import { counted } from "@/lib/schema/wording";
import { maskerOf } from "@/lib/session/secrets";
import { emptyResult } from "@/lib/trials/expect/case-result";
import { WIRE_NAMES } from "@/lib/wire/formats";
import { ignoreOutputErrorEvents, print } from "../print";
import { jsonLine, printable } from "../printable";
import { writeJunit } from "./junit";
import { type NamedModel, namedModel } from "./model";
import { type PlannedSuite, planSuites } from "./plan";
import { type CaseReport, countWith, jsonReport, reportOn, textReport } from "./report";
import { type Finished, runSuites } from "./run-suites";
import type { TestArguments } from "./test-arguments";

type Mask = (text: string) => string;

const UNFINISHED = reportOn(
  { ...emptyResult("toolfiddle test", 1), obstacle: "It ended before its report. Its output says why." },
  "toolfiddle",
  1,
);

/** Prints the report, and returns the exit code. */
export async function test(options: TestArguments): Promise<number> {
  ignoreOutputErrorEvents();
  const model = options.model && namedModel(options.model);
  const mask = maskerOf(model?.secrets ?? []);
  const tell = (line: string): void => console.error(printable(mask(line)));

  const { cases, scoreLines = [], error } = await runAll(options, model, mask, tell);
  if (options.printsJson) await print(process.stdout, [jsonLine(jsonReport(cases, error && mask(error)))]);
  else if (cases.length > 0) await print(process.stdout, [...textReport(cases), ...scoreLines].map(printable));
  if (error) tell(`toolfiddle: ${error}`);
  if (error) return 2;
  return countWith(cases, "failed") > 0 ? 1 : 0;
}

async function runAll(
  options: TestArguments,
  model: NamedModel | undefined,
  mask: Mask,
  tell: (line: string) => void,
): Promise<Finished> {
  let cases: CaseReport[] = [];
  try {
    // An unwritable place shows before any request is paid for, and no earlier report outlives a run that ends early.
    await writeJunit(options.junitFile, [UNFINISHED]);
    const suites = await planSuites(options, model?.connection);
    for (const line of introduction(suites, model, options.repeat)) tell(line);
    const finished = await runSuites(suites, model, options, tell);
    cases = finished.cases.map((one) => ({ ...one, reasons: one.reasons.map(mask) }));
    await writeJunit(options.junitFile, cases);
    return { ...finished, cases };
  } catch (error) {
    return { cases, error: (error as Error).message };
  }
}

function introduction(suites: PlannedSuite[], model: NamedModel | undefined, repeat: number): string[] {
  const count = suites.reduce((sum, { cases }) => sum + cases.length, 0);
  const notes = [...new Set(suites.flatMap((suite) => suite.notes))];
  if (count === 0) return notes;
  const running = `Running ${counted(count, "test")}${repeat > 1 ? `, ${repeat} times each,` : ""} on`;
  if (!model) {
    return [
      `${running} the simulated model, which tells nothing about real models. For one, give --base-url URL --model ID.`,
      ...notes,
    ];
  }
  const { connection, keyVariable } = model;
  const key = keyVariable ? `the key in ${keyVariable}` : "no key";
  return [
    `${running} ${connection.model} at ${connection.baseUrl} (${WIRE_NAMES[connection.wire]}, ${key}).`,
    ...notes,
  ];
}
