import clsx from "clsx";
import type { ReactNode } from "react";
import { SHARES, type Split, totalOf } from "@/lib/context/split";
import { formatCount } from "@/lib/schema/wording";

export const SHARE_NAMES: Record<keyof Split, string> = {
  tools: "Tools",
  system: "System",
  messages: "Messages",
  results: "Results",
};

const COLOURS: Record<keyof Split, string> = {
  tools: "bg-accent",
  system: "bg-muted/60",
  messages: "bg-key/70",
  results: "bg-good/80",
};

/** They fill a flex row or column, in proportion. */
export function Segments({ split }: { split: Split }): ReactNode {
  return SHARES.filter((share) => split[share] > 0).map((share) => (
    <span
      key={share}
      className={clsx("min-h-px min-w-px basis-0", COLOURS[share])}
      style={{ flexGrow: split[share] }}
    />
  ));
}

/** Its full width is the window, or the request if that is longer. The legend says the same in words. */
export function ShareBar({ split, window = 0 }: { split: Split; window?: number }): ReactNode {
  const total = totalOf(split);
  const whole = Math.max(total, window, 1);
  return (
    <span aria-hidden className="relative block h-2 rounded-xs bg-line">
      <span
        className="flex h-full min-w-2 gap-px overflow-hidden rounded-xs"
        style={{ width: `${(100 * total) / whole}%` }}
      >
        <Segments split={split} />
      </span>
      {window > 0 && total > window && (
        <span className="absolute -inset-y-1 w-0.5 bg-bad" style={{ left: `${(100 * window) / whole}%` }} />
      )}
    </span>
  );
}

export function Legend({ split }: { split: Split }): ReactNode {
  return (
    <span className="flex flex-wrap gap-x-2.5 text-muted text-xs tabular-nums">
      {SHARES.filter((share) => split[share] > 0).map((share) => (
        <span key={share} className="whitespace-nowrap">
          <span className={clsx("mr-1 inline-block size-1.5 rounded-full align-middle", COLOURS[share])} />
          {SHARE_NAMES[share]} {formatCount(split[share])}{" "}
        </span>
      ))}
    </span>
  );
}

/** "about 391 tokens", or "about 391 of 8,000 tokens". */
export function sizeWords(split: Split, window: number | undefined): string {
  return `about ${formatCount(totalOf(split))}${window ? ` of ${formatCount(window)}` : ""} tokens`;
}
