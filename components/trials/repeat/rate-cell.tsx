import clsx from "clsx";
import type { ReactNode } from "react";
import { formatCount } from "@/lib/schema/wording";
import type { Cell } from "@/lib/trials/repeat/tally";
import { intervalWords, pWords, rateWords, standsOut, VERDICTS } from "./words";

const FILLS = { good: "bg-good", bad: "bg-bad", warn: "bg-warn", accent: "bg-accent", neutral: "bg-muted" };
export type Tone = keyof typeof FILLS;

interface RateCellProps {
  cell: Cell;
  tone: Tone;
  isOpen: boolean;
  onToggle(): void;
}

export function RateCell({ cell, tone, isOpen, onToggle }: RateCellProps): ReactNode {
  const { count, of, interval, comparison } = cell;
  if (of === 0)
    return (
      <td className="min-w-0 grow basis-16">
        <p className="px-3 py-1.5 text-muted text-xs/5">no answers</p>
      </td>
    );
  return (
    <td className="min-w-0 grow basis-16">
      <div className="px-1.5 py-0.5">
        <button
          type="button"
          disabled={count === 0}
          aria-expanded={isOpen}
          onClick={onToggle}
          className="block w-full rounded-md px-1.5 py-1 text-left enabled:hover:bg-raised aria-expanded:bg-raised"
        >
          <span className="flex flex-wrap items-baseline gap-x-1.5 whitespace-nowrap tabular-nums">
            <span className="font-semibold">{rateWords(cell)}</span>{" "}
            <span className="mr-auto text-muted text-xs">{intervalWords(cell)}</span>{" "}
            <span className="text-muted text-xs">
              {formatCount(count)}/{formatCount(of)}
            </span>
          </span>
          <span aria-hidden className="mt-0.5 block h-1.5 overflow-hidden rounded-full bg-line">
            <span className={clsx("block h-full", FILLS[tone])} style={{ width: `${(100 * count) / of}%` }} />
          </span>
          <span
            aria-hidden
            className="mt-0.5 block h-1 border-muted border-x border-b"
            style={{ marginLeft: `${100 * interval.low}%`, marginRight: `${100 * (1 - interval.high)}%` }}
          />
        </button>
        {comparison && comparison.verdict !== "same" && (
          <p
            title={pWords(comparison)}
            className={clsx("px-1.5 pb-1 text-xs", standsOut(comparison) ? "font-medium" : "text-muted")}
          >
            {VERDICTS[comparison.verdict]}
          </p>
        )}
      </div>{" "}
    </td>
  );
}
