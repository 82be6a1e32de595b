import clsx from "clsx";
import type { ReactNode } from "react";
import { ORIGINS, type Origin } from "@/lib/prompt/origins";
import { LOOKS, TOKEN_LOOK } from "./looks";

interface LegendProps {
  singledOut: Origin | undefined;
  onChange(origin: Origin | undefined): void;
}

export function Legend({ singledOut, onChange }: LegendProps): ReactNode {
  return (
    <fieldset aria-label="Origins" className="flex shrink-0 flex-wrap items-center border-t px-2.5 py-1 text-xs">
      {ORIGINS.map((origin) => (
        <button
          key={origin}
          type="button"
          title="Single these out"
          aria-pressed={origin === singledOut}
          onClick={() => onChange(origin === singledOut ? undefined : origin)}
          className="h-6 rounded-md px-1 hover:bg-raised aria-pressed:ring-1 aria-pressed:ring-ink"
        >
          <span className={clsx("rounded-xs px-0.5", LOOKS[origin].className)}>{LOOKS[origin].name}</span>
        </button>
      ))}
      <span className={clsx(TOKEN_LOOK, "mx-1 px-1 ring-muted/60")}>Special token</span>
    </fieldset>
  );
}
