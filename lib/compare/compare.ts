import { branchTo, leafThrough } from "@/lib/session/tree";
import type { AssistantTurn, ResultTurn, Session, UserTurn } from "@/lib/session/types";
import { type Call, callsOf } from "@/lib/wire/reading";
import { argumentsString } from "@/lib/wire/request-writer";
import { readingOf } from "@/lib/wire/turn-reading";
import {
  argumentFacts,
  authorOf,
  differOnWire,
  type Facts,
  resultFacts,
  setupFacts,
  speechFacts,
  wireFacts,
} from "./facts";

/** A side without the thing has no text. */
export interface Row {
  label: string;
  sides: Pair<string>;
}

export interface Section {
  kind: "user" | "setup" | "assistant" | "wire" | "call";
  rows: Row[];
}

type Pair<Thing> = [left: Thing | undefined, right: Thing | undefined];

/** A message, or a model turn with its results. */
interface Step {
  turn: UserTurn | AssistantTurn;
  results: ResultTurn[];
}

interface AnsweredCall {
  call: Call;
  result: ResultTurn | undefined;
}

/** Each request repeats the one before, so all of them would grow with the square of the branches. */
const MOST_WIRE_SECTIONS = 8;

export const differs = ({ sides: [left, right] }: Row): boolean => left !== right;

/** Two branches from where they part, which is at these two siblings. */
export function compareBranches(session: Session, left: number, right: number): Section[] {
  const sections: Section[] = [];
  let lastSetup = "[]";
  let wiresLeft = MOST_WIRE_SECTIONS;
  for (const [a, b] of pairSteps(stepsFrom(session, left), stepsFrom(session, right))) {
    const [first, second] = [a?.turn, b?.turn];
    if (first?.kind === "user" || second?.kind === "user") {
      const sides = each([first, second], (turn) => (turn.kind === "user" ? turn.text : undefined));
      sections.push({ kind: "user", rows: [{ label: "User", sides }] });
      continue;
    }
    const bothByModels = first?.kind === "model" && second?.kind === "model";
    if (bothByModels) {
      const rows = rowsOf(each([first, second], (turn) => setupFacts(turn, session.texts))).filter(differs);
      // A difference usually lasts for the rest of the branches, and is told once.
      const setup = JSON.stringify(rows);
      if (setup !== lastSetup && rows.length > 0) sections.push({ kind: "setup", rows });
      lastSetup = setup;
    }
    const author = { label: "Assistant", sides: each([first, second], authorOf) };
    sections.push({ kind: "assistant", rows: [author, ...rowsOf(each([first, second], speechFacts))] });
    if (bothByModels && differOnWire(first, second) && wiresLeft > 0) {
      wiresLeft--;
      sections.push({ kind: "wire", rows: rowsOf(each([first, second], (turn) => wireFacts(turn, session.turns))) });
    }
    for (const calls of pairCalls(callsIn(a), callsIn(b))) sections.push({ kind: "call", rows: callRows(calls) });
  }
  return sections;
}

function each<Thing, Made>([left, right]: Pair<Thing>, make: (thing: Thing) => Made | undefined): Pair<Made> {
  return [left && make(left), right && make(right)] as Pair<Made>;
}

/** The branch on screen, if it runs through this turn, or else the one that was extended last. */
function stepsFrom({ turns, head }: Session, id: number): Step[] {
  const visible = branchTo(turns, head);
  const branch = visible.some((turn) => turn.id === id) ? visible : branchTo(turns, leafThrough(turns, id));
  const fork = turns[id];
  const firstId = fork?.kind === "result" ? fork.call.turn : id;
  const steps: Step[] = [];
  for (const turn of branch.slice(branch.findIndex((other) => other.id === firstId))) {
    if (turn.kind === "result") steps.at(-1)?.results.push(turn);
    else steps.push({ turn, results: [] });
  }
  return steps;
}

/** Messages stand beside messages, so a branch that needed more model turns to answer one has them alone. */
function pairSteps(left: Step[], right: Step[]): Pair<Step>[] {
  const pairs: Pair<Step>[] = [];
  for (let [a, b] = [0, 0]; a < left.length || b < right.length;) {
    const [isLeftUser, isRightUser] = [left[a]?.turn.kind === "user", right[b]?.turn.kind === "user"];
    if (left[a] && !isLeftUser && isRightUser) pairs.push([left[a++], undefined]);
    else if (right[b] && !isRightUser && isLeftUser) pairs.push([undefined, right[b++]]);
    else pairs.push([left[a++], right[b++]]);
  }
  return pairs;
}

function callsIn(step: Step | undefined): AnsweredCall[] {
  if (!step || step.turn.kind === "user") return [];
  return callsOf(readingOf(step.turn)).map((call, index) => ({
    call,
    result: step.results.find((result) => result.call.index === index),
  }));
}

/** Parallel calls come in any order, so equal calls find each other first, and then calls of one tool. */
function pairCalls(left: AnsweredCall[], right: AnsweredCall[]): Pair<AnsweredCall>[] {
  const partners = new Map<AnsweredCall, AnsweredCall>();
  const free = new Set(right);
  const likenesses = [
    (a: Call, b: Call) => a.name === b.name && a.argumentsText === b.argumentsText,
    (a: Call, b: Call) => a.name === b.name,
    () => true,
  ];
  for (const areAlike of likenesses) {
    for (const mine of left) {
      const partner = partners.has(mine) ? undefined : [...free].find(({ call }) => areAlike(mine.call, call));
      if (partner && free.delete(partner)) partners.set(mine, partner);
    }
  }
  return [
    ...left.map((mine): Pair<AnsweredCall> => [mine, partners.get(mine)]),
    ...[...free].map((theirs): Pair<AnsweredCall> => [undefined, theirs]),
  ];
}

function callRows(calls: Pair<AnsweredCall>): Row[] {
  const values = each(calls, ({ call }) => argumentFacts(call));
  const areApart = calls.every((call, side) => !call || values[side]);
  const whole = { label: "Arguments", sides: each(calls, ({ call }) => argumentsString(call)) };
  return [
    { label: "Call", sides: each(calls, ({ call }) => call.name) },
    ...(areApart ? rowsOf(values) : [whole]),
    ...rowsOf(each(calls, ({ result }) => resultFacts(result))),
  ];
}

function rowsOf([left, right]: Pair<Facts>): Row[] {
  const labels = new Set([...(left?.keys() ?? []), ...(right?.keys() ?? [])]);
  return [...labels].map((label) => ({ label, sides: [left?.get(label), right?.get(label)] }));
}
