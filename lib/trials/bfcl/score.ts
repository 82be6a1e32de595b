import { type AcceptedCall, acceptedCalls } from "@/lib/import/bfcl/accepted-calls";
import type { BfclCase, OfferedFunction } from "@/lib/import/bfcl/types";
import { parseStrict } from "@/lib/json/source";
import { asCode, counted, listOf } from "@/lib/schema/wording";
import type { Call } from "@/lib/wire/reading";
import type { Score } from "../case";
import { type Arguments, checkArguments, readArguments } from "./check-arguments";
import { type Fault, RULES, reasonOf } from "./fault";

const MOST_NAMES = 3;

interface Made {
  /** As the file spells it, if it is an offered function's. */
  name: string;
  arguments: Arguments;
}

/** The rules that the model's calls break. With none, the case passes. */
export function faultsOf({ functions, expected }: BfclCase, calls: Call[]): Fault[] {
  const fileNames = new Map(functions.map(({ name, sentName }) => [sentName, name]));
  const names = calls.map(({ name }) => fileNames.get(name) ?? name);
  if (expected.kind === "no-call") {
    const called = listOf([...new Set(names)].map(asCode), "and", MOST_NAMES);
    return calls.length === 0 ? [] : [{ rule: "irrelevant", detail: `expected no call, and ${called} was called.` }];
  }
  if (expected.kind === "any-call") return calls.length > 0 ? [] : [countFault("at least 1 call", 0)];

  const wanted = acceptedCalls(expected.groundTruth);
  if (calls.length !== wanted.length) return [countFault(counted(wanted.length, "call"), calls.length)];
  const made = calls.map((call, at): Made => ({ name: names[at] as string, arguments: readArguments(call) }));
  return faultsOfBestPairs(wanted.map((answer) => faultsAgainst(answer, made, functions)));
}

const countFault = (wanted: string, got: number): Fault => ({
  rule: "count",
  detail: `expected ${wanted}, and got ${got || "none"}.`,
});

/** For each call, what keeps it from being this answer. */
function faultsAgainst(answer: AcceptedCall, made: Made[], functions: OfferedFunction[]): Fault[][] {
  const definition = functions.find(({ name }) => name === answer.name)?.definition ?? "{}";
  const schema = parseStrict(definition).source?.at("parameters");
  return made.map((call) =>
    call.name === answer.name
      ? checkArguments(call.arguments, schema, answer.parameters)
      : [{ rule: "name", detail: `expected ${asCode(answer.name)}, and got ${asCode(call.name)}.` }],
  );
}

/** `table[answer][call]` has what is wrong with each pair. */
function faultsOfBestPairs(table: Fault[][][]): Fault[] {
  const pairs = [...pairUp(table)].sort(([a], [b]) => a - b);
  return pairs.flatMap(([call, row]) => {
    const faults = row[call] as Fault[];
    return table.length === 1
      ? faults
      : faults.map((fault) => ({ ...fault, detail: `in call ${call + 1}, ${fault.detail}` }));
  });
}

const distance = (faults: Fault[]): number => (faults[0]?.rule === "name" ? Number.MAX_VALUE : faults.length);

/**
 * Gives each call an answer's row: first all that fit, and then the nearest. It uses augmenting paths, since taking the
 * first call that fits could use up the only one that fits a later answer.
 */
function pairUp(table: Fault[][][]): Map<number, Fault[][]> {
  const holders = new Map<number, Fault[][]>();
  const place = (row: Fault[][], tolerance: number, tried: Set<number>): boolean =>
    row.some((faults, call) => {
      const holder = holders.get(call);
      const mayTake = holder ? faults.length === 0 && holder[call]?.length === 0 : distance(faults) <= tolerance;
      if (!mayTake || tried.has(call)) return false;
      tried.add(call);
      if (holder && !place(holder, tolerance, tried)) return false;
      holders.set(call, row);
      return true;
    });
  let unplaced = table;
  for (const tolerance of [...new Set(table.flat().map(distance))].sort((a, b) => a - b)) {
    unplaced = unplaced.filter((row) => !place(row, tolerance, new Set()));
  }
  return holders;
}

export function scoreOf({ expected }: BfclCase, faults: Fault[]): Score {
  const failed = new Set(faults.map(({ rule }) => RULES[rule].aspect));
  const scores: Score["scores"] = {};
  for (const aspect of expected.kind === "calls" ? (["tool", "valid", "values"] as const) : (["tool"] as const)) {
    scores[aspect] = !failed.has(aspect);
    if (failed.has(aspect)) break;
  }
  return { passed: faults.length === 0, reasons: faults.map(reasonOf), scores };
}
