import { parseStrict } from "@/lib/json/source";
import { asCode, counted, listOf } from "@/lib/schema/wording";
import type { Call } from "@/lib/wire/reading";
import type { Score } from "../case";
import { type AcceptedCall, acceptedCalls } from "./accepted-calls";
import { type Arguments, checkArguments, readArguments } from "./check-arguments";
import { type Fault, RULES, reasonOf } from "./fault";
import type { BfclCase, OfferedFunction } from "./types";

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
  return unmatchedFaults(wanted.map((answer) => faultsAgainst(answer, made, functions)));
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

/** `table[answer][call]`. Each answer that is left without a call is explained by the nearest call that is left. */
function unmatchedFaults(table: Fault[][][]): Fault[] {
  const { unmatched, takenCalls } = matchOneToOne(table);
  return unmatched.flatMap((row) => {
    const left = row.map((faults, call) => ({ faults, call })).filter(({ call }) => !takenCalls.has(call));
    const { faults, call } = left.reduce((best, next) => (distance(next.faults) < distance(best.faults) ? next : best));
    takenCalls.add(call);
    if (table.length === 1) return faults;
    return faults.map(({ rule, detail }) => ({ rule, detail: `in call ${call + 1}, ${detail}` }));
  });
}

const distance = (faults: Fault[]): number => (faults[0]?.rule === "name" ? Number.POSITIVE_INFINITY : faults.length);

/** By augmenting paths: taking the first call that fits could use up the only one that fits a later answer. */
function matchOneToOne(table: Fault[][][]): { unmatched: Fault[][][]; takenCalls: Set<number> } {
  const holders = new Map<number, Fault[][]>();
  const place = (row: Fault[][], tried: Set<number>): boolean =>
    row.some((faults, call) => {
      if (faults.length > 0 || tried.has(call)) return false;
      tried.add(call);
      const holder = holders.get(call);
      if (holder && !place(holder, tried)) return false;
      holders.set(call, row);
      return true;
    });
  const unmatched = table.filter((row) => !place(row, new Set()));
  return { unmatched, takenCalls: new Set(holders.keys()) };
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
