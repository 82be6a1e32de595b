import { median } from "./sampling";

/** One line of the results. A figure without a target is there for reference. */
export interface Row {
  work: string;
  ours: string;
  peer?: string;
  ratio?: string;
  target?: string;
  met?: boolean;
}

type Unit = "ms" | "kB" | "MB" | "characters";

interface Figure {
  work: string;
  unit: Unit;
  ours: number;
}

export interface Comparison extends Figure {
  peerName: string;
  peer: number;
}

function amount(value: number, unit: Unit): string {
  return `${Math.round(value).toLocaleString("en-US")} ${unit}`;
}

export function figure({ work, unit, ours }: Figure): Row {
  return { work, ours: amount(ours, unit) };
}

export function comparison(measured: Comparison): Row {
  const { unit, peerName, peer } = measured;
  return { ...figure(measured), peer: `${peerName}: ${amount(peer, unit)}`, ratio: ratioOf(measured) };
}

/** Rounded against us, so that a near miss does not print as its target. */
function ratioOf({ ours, peer }: Pick<Comparison, "ours" | "peer">): string {
  if (ours <= peer) return `${(Math.floor((10 * peer) / ours) / 10).toFixed(1)}× less`;
  return `${(Math.ceil((10 * ours) / peer) / 10).toFixed(1)}× as much`;
}

export function timesLess(factor: number, measured: Comparison): Row {
  return { ...comparison(measured), target: `${factor}× less`, met: measured.ours * factor <= measured.peer };
}

export function withinTimes(factor: number, measured: Comparison): Row {
  return { ...comparison(measured), target: `within ${factor}×`, met: measured.ours <= measured.peer * factor };
}

const SIZE_FACTOR = 10;

/** One run's figures by name. They are milliseconds, other than `memory`. */
export type Figures = Record<string, number>;

/** The same work on an input and on one ten times its size, each as the median of its runs. */
export function growthRows(sizes: string, smallRuns: Figures[], largeRuns: Figures[]): Row[] {
  return Object.keys(smallRuns[0] ?? {}).map((name) => {
    const figureOf = (figures: Figures): number => figures[name] ?? Number.NaN;
    const [small, large] = [median(smallRuns, figureOf), median(largeRuns, figureOf)];
    const unit = name === "memory" ? "MB" : "ms";
    return {
      work: `${sizes}: ${name}`,
      ours: `${amount(small, unit)} and ${amount(large, unit)}`,
      ratio: ratioOf({ ours: large, peer: small }),
      target: `within ${SIZE_FACTOR}×`,
      met: large <= small * SIZE_FACTOR,
    };
  });
}

export function atMost(limit: number, measured: Figure | Comparison): Row {
  const row = "peer" in measured ? comparison(measured) : figure(measured);
  return { ...row, target: `at most ${amount(limit, measured.unit)}`, met: measured.ours <= limit };
}
