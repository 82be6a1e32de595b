import { placedCalls } from "@/lib/loop/next-action";
import type { Runner } from "@/lib/loop/runner";
import { judgeCall } from "@/lib/loop/verdicts";
import { whyUnchecked } from "@/lib/rules/contract";
import type { Verdict } from "@/lib/rules/verdict";
import { asCode, listOf } from "@/lib/schema/wording";
import type { ModelTurn, Test } from "@/lib/session/types";
import { spokenText } from "@/lib/wire/reading";
import { argumentsString } from "@/lib/wire/request-writer";
import { readingOf } from "@/lib/wire/turn-reading";
import { ASPECTS, type Aspect, type Attempt, type Score } from "../case";
import { type Values, valuesOf, type WantedCall } from "./arguments";
import { excerpt } from "./excerpt";
import { matchOneToOne } from "./matching";

const MOST_NAMES = 6;
const MOST_REASONS_PER_ASPECT = 5;

interface MadeCall {
  name: string;
  verdict: Verdict;
  /** As the tool gets them and, if the policy converted some, also as they were written. */
  readings: [Values, ...Values[]];
}

/** The reasons against an aspect, or undefined if there was nothing to score. */
type Faults = string[] | undefined;

export async function judgeAttempt(
  wanted: WantedCall[],
  outcome: Test["outcome"],
  attempt: Attempt,
  runner: Runner,
): Promise<Score> {
  const made = await madeCalls(attempt, runner);
  const faults: Record<Aspect, Faults> = {
    tool: toolFaults(wanted, made, attempt.turn),
    valid: validityFaults(made),
    values: valueFaults(wanted, made),
    outcome: outcome && outcomeFaults(outcome.contains, attempt),
  };
  const scored = ASPECTS.filter((aspect) => faults[aspect]);
  const reasons = scored.flatMap((aspect) => capped(faults[aspect] ?? []));
  const scores = Object.fromEntries(scored.map((aspect) => [aspect, faults[aspect]?.length === 0]));
  return { passed: reasons.length === 0, reasons, scores };
}

function capped(faults: string[]): string[] {
  const distinct = [...new Set(faults)];
  const hidden = distinct.length - MOST_REASONS_PER_ASPECT;
  return hidden > 0 ? [...distinct.slice(0, MOST_REASONS_PER_ASPECT), `And ${hidden} more.`] : distinct;
}

async function madeCalls({ session, turn }: Attempt, runner: Runner): Promise<MadeCall[]> {
  const made: MadeCall[] = [];
  for (const placed of placedCalls(turn)) {
    const { name } = placed.call;
    const verdict = await judgeCall(runner, session, placed);
    const obstacle = whyUnchecked(verdict);
    if (obstacle) throw new Error(`${asCode(name)}: ${obstacle}`);
    const written = valuesOf(argumentsString(placed.call)) ?? new Map();
    const converted = verdict.converted === undefined ? undefined : valuesOf(verdict.converted);
    made.push({ name, verdict, readings: converted ? [converted, written] : [written] });
  }
  return made;
}

function toolFaults(wanted: WantedCall[], made: MadeCall[], turn: ModelTurn): Faults {
  const expected = countByName(wanted);
  const got = countByName(made);
  const isSame = expected.size === got.size && [...expected].every(([name, count]) => got.get(name) === count);
  const unknown = made
    .filter(({ verdict }) => verdict.tool === "fail")
    .map(({ name }) => `${excerpt(name)} is not among the tools that were offered.`);
  if (isSame) return unknown;
  const came = made.length > 0 ? callsInWords(got) : `no call, but ${answerInWords(turn)}`;
  return [`Expected ${callsInWords(expected)}, and got ${came}.`, ...unknown];
}

function countByName(calls: { name: string }[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const name of calls.map((call) => call.name).sort()) counts.set(name, (counts.get(name) ?? 0) + 1);
  return counts;
}

function callsInWords(counts: Map<string, number>): string {
  const each = [...counts].map(([name, count]) => `${count === 1 ? "a call" : `${count} calls`} of ${excerpt(name)}`);
  return listOf(each, "and", MOST_NAMES) || "no call";
}

function answerInWords(turn: ModelTurn): string {
  const text = spokenText(readingOf(turn)).trim();
  return text ? `the answer ${excerpt(text)}` : "an empty answer";
}

function validityFaults(made: MadeCall[]): Faults {
  const checked = made.filter(({ verdict }) => verdict.json === "fail" || verdict.schema !== "unchecked");
  if (checked.length === 0) return undefined;
  return checked
    .filter(({ verdict }) => verdict.json === "fail" || verdict.schema === "fail")
    .flatMap(({ name, verdict }) => {
      const errors = verdict.findings.filter(({ severity }) => severity === "error").map(({ message }) => message);
      const causes = errors.length > 0 ? errors : ["They do not fit the schema."];
      return causes.map((cause) => `The arguments of ${excerpt(name)} are not valid. ${cause}`);
    });
}

/** A call too many or too few counts against the choice of tool, and not again here. */
function valueFaults(wanted: WantedCall[], made: MadeCall[]): Faults {
  const madeNames = new Set(made.map(({ name }) => name));
  if (!wanted.some(({ name }) => madeNames.has(name))) return undefined;
  const pairs = matchOneToOne(
    wanted,
    made,
    (one, { name, readings }) => one.name === name && readings.some((values) => one.misses(values).length === 0),
  );
  const left = new Set(wanted.filter((one) => !pairs.has(one)));
  const paired = new Set(pairs.values());
  return made
    .filter((call) => !paired.has(call))
    .flatMap(({ name, readings: [values] }) => {
      const [nearest] = [...left]
        .filter((one) => one.name === name)
        .map((one) => ({ one, misses: one.misses(values) }))
        .sort((a, b) => a.misses.length - b.misses.length);
      if (!nearest) return [];
      left.delete(nearest.one);
      return nearest.misses.map((argument) => nearest.one.explain(argument, values));
    });
}

function outcomeFaults(contains: string[], { session, unfinished }: Attempt): Faults {
  if (unfinished) return [`Expected the loop to end in an answer. ${unfinished}`];
  const last = session.turns.at(-1) as ModelTurn;
  const answer = spokenText(readingOf(last)).toLowerCase();
  if (answer.trim() === "") return ["Expected the loop to end in an answer, and got an empty one."];
  return contains
    .map((text) => text.trim())
    .filter((text) => !answer.includes(text.toLowerCase()))
    .map((text) => `Expected the answer to contain ${excerpt(text)}, and got ${answerInWords(last)}.`);
}
