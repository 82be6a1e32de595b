import type { ReactNode } from "react";
import { formatCount } from "@/lib/schema/wording";

/** Stands for characters that are not shown. */
export function Skipped({ count }: { count: number }): ReactNode {
  return (
    <span className="mx-1 whitespace-nowrap rounded bg-raised px-1.5 font-sans text-muted text-xs">
      {formatCount(count)} more
    </span>
  );
}
