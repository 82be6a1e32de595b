import clsx from "clsx";
import type { ReactNode } from "react";
import type { PastRequest } from "@/lib/context/growth";
import { type Split, totalOf } from "@/lib/context/split";
import { formatCount } from "@/lib/schema/wording";
import { Segments } from "./shares";

/** Past this, the labels would run together. */
const MOST_LABELLED = 16;
/** Of more requests than this, only every so many are drawn. */
const MOST_DRAWN = 100;

export function GrowthChart({ requests, next }: { requests: PastRequest[]; next: Split | undefined }): ReactNode {
  const all = requests.map(({ split, reported }, position) => ({
    label: String(position + 1),
    split,
    reported: reported?.input,
  }));
  if (next) all.push({ label: "Next", split: next, reported: undefined });
  const stride = Math.ceil(all.length / MOST_DRAWN);
  const columns = all.filter((_, position) => position % stride === 0 || position === all.length - 1);
  const top = columns.reduce(
    (most, { split, reported = 0 }) => Math.max(most, reported, split ? totalOf(split) : 0),
    1,
  );
  const percent = (tokens: number): string => `${(100 * tokens) / top}%`;
  const isCrowded = columns.length > MOST_LABELLED;
  return (
    <div
      role="img"
      aria-label={`The input of each request, up to ${formatCount(top)} tokens. The table that follows has the figures.`}
      className="flex gap-2 pt-2 pb-5 text-muted text-xs tabular-nums"
    >
      <div className="-my-2 flex flex-col justify-between text-right">
        <span>{formatCount(top)}</span>
        <span>0</span>
      </div>
      <div className={clsx("flex h-24 min-w-0 flex-1 border-b border-l pl-2", !isCrowded && "gap-1.5")}>
        {columns.map(({ label, split, reported }, position) => (
          <div key={label} className="relative flex min-w-0 max-w-14 flex-1 flex-col justify-end">
            {split && (
              <div
                className={clsx("flex flex-col-reverse", label === "Next" && "opacity-50")}
                style={{ height: percent(totalOf(split)) }}
              >
                <Segments split={split} />
              </div>
            )}
            {reported !== undefined && (
              <div className="absolute inset-x-0 h-0.5 bg-ink" style={{ bottom: percent(reported) }} />
            )}
            {(!isCrowded || position === 0 || position === columns.length - 1) && (
              <span className="absolute top-full left-1/2 mt-0.5 -translate-x-1/2">{label}</span>
            )}
          </div>
        ))}
      </div>
      {columns.some(({ reported }) => reported !== undefined) && (
        <span className="flex h-4 items-center gap-1">
          <span className="h-0.5 w-3 bg-ink" /> Reported
        </span>
      )}
    </div>
  );
}
