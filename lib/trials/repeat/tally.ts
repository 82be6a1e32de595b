import type { Severity } from "@/lib/rules/finding";
import { pathText } from "@/lib/schema/wording";
import { type Interval, wilson } from "../wilson";
import { type Comparison, compareShares } from "./chance";
import type { Share } from "./fisher";
import type { Answer, Outcome, RunFinding } from "./outcome";

interface Group {
  /** Runs with the same label in one section are one group. */
  label: string;
  /** What the first run of it was told. */
  detail?: string;
  severity?: Severity;
}

export interface Cell extends Share {
  interval: Interval;
  /** Positions among the series' outcomes. */
  members: number[];
  /** With the baseline. Unset for the baseline, and where either has no answers. */
  comparison?: Comparison;
}

export interface Row extends Group {
  /** One for each series. */
  cells: Cell[];
}

export interface Tally {
  /** The runs in which no rule found an error. */
  sound: Row;
  tools: Row[];
  arguments: Row[];
  /** A run counts once for each finding that it has. */
  findings: Row[];
  /** These are no answers. They count in no other row, and their own shares are of all runs. */
  failures: Row[];
}

export const NO_CALL = "No call";
const SOUND = "No error found";

/** `columns` has the outcomes of each series, the baseline first. */
export function tally(columns: Outcome[][]): Tally {
  const answered = columns.map((outcomes) => outcomes.filter(({ answer }) => answer).length);
  const ofAnswers = (groupsOf: (answer: Answer) => Group[]): Row[] =>
    rowsOf(columns, answered, ({ answer }) => (answer ? groupsOf(answer) : []));

  const isSound = ({ findings }: Answer): boolean => findings.every(({ severity }) => severity !== "error");
  const [sound = { label: SOUND, cells: answered.map((of) => cellOf([], of)) }] = ofAnswers((answer) =>
    isSound(answer) ? [{ label: SOUND }] : [],
  );
  const tools = ofAnswers(({ calls }) => [{ label: calls.map(({ name }) => name).join(" + ") || NO_CALL }]);
  const byArguments = ofAnswers(({ calls }) =>
    calls.length > 0 ? [{ label: calls.map(({ name, argumentsText }) => `${name} ${argumentsText}`).join("\n") }] : [],
  );
  const findings = ofAnswers((answer) => answer.findings.map(findingGroup));
  const failures = rowsOf(
    columns,
    columns.map(({ length }) => length),
    ({ failure }) => (failure ? [{ label: failure.title, detail: failure.words }] : []),
  );
  addComparisons([sound, ...tools, ...byArguments, ...findings]);
  return { sound, tools, arguments: byArguments, findings, failures };
}

function findingGroup({ rule, severity, message, tool, path }: RunFinding): Group {
  const place = tool && [tool, path?.length ? pathText(path) : undefined].filter(Boolean).join(" ");
  return { label: place ? `${rule} in ${place}` : rule, detail: message, severity };
}

/** The commonest first. */
function rowsOf(columns: Outcome[][], totals: number[], groupsOf: (outcome: Outcome) => Group[]): Row[] {
  const found = new Map<string, { group: Group; members: number[][] }>();
  columns.forEach((outcomes, column) => {
    outcomes.forEach((outcome, position) => {
      for (const group of groupsOf(outcome)) {
        const entry = found.get(group.label) ?? { group, members: columns.map(() => []) };
        found.set(group.label, entry);
        if (entry.members[column]?.at(-1) !== position) entry.members[column]?.push(position);
      }
    });
  });
  const size = ({ cells }: Row): number => cells.reduce((sum, { count }) => sum + count, 0);
  return [...found.values()]
    .map(({ group, members }) => ({
      ...group,
      cells: members.map((some, column) => cellOf(some, totals[column] ?? 0)),
    }))
    .sort((a, b) => size(b) - size(a));
}

function cellOf(members: number[], of: number): Cell {
  return { count: members.length, of, members, interval: wilson(members.length, of) };
}

/** Rows that split the runs in the same way, such as a bad argument and its finding, are one comparison. */
function addComparisons(rows: Row[]): void {
  const pairsBySplit = new Map<string, { baseline: Cell; variant: Cell }[]>();
  for (const { cells } of rows) {
    const [baseline, ...variants] = cells;
    variants.forEach((variant, column) => {
      if (!baseline?.of || !variant.of) return;
      const split = `${column} ${baseline.members} ${variant.members}`;
      const pairs = pairsBySplit.get(split) ?? [];
      pairs.push({ baseline, variant });
      pairsBySplit.set(split, pairs);
    });
  }
  const splits = [...pairsBySplit.values()];
  const comparisons = compareShares(splits.flatMap((pairs) => pairs.slice(0, 1)));
  splits.forEach((pairs, position) => {
    for (const { variant } of pairs) variant.comparison = comparisons[position];
  });
}
