import { type ReactNode, useState } from "react";
import { formatCost } from "@/lib/context/cost";
import type { PastRequest } from "@/lib/context/growth";
import { SHARES, type Split, totalOf } from "@/lib/context/split";
import { formatCount } from "@/lib/schema/wording";
import { Button } from "../ui/button";
import { Jump } from "./jump";
import { SHARE_NAMES } from "./shares";

const NONE = "–";
const LATEST_SHOWN = 30;
/** A phone has room to show only the totals. */
const WIDE_ONLY = "max-sm:sr-only";

export function GrowthTable({ requests, next }: { requests: PastRequest[]; next: Split | undefined }): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  const skipped = showsAll ? 0 : Math.max(0, requests.length - LATEST_SHOWN);
  const hasCosts = requests.some(({ cost }) => cost);
  return (
    <>
      {skipped > 0 && (
        <Button tone="small" className="underline" onClick={() => setShowsAll(true)}>
          Show all {formatCount(requests.length)} requests
        </Button>
      )}
      <div className="relative max-h-64 overflow-auto">
        <table className="w-full whitespace-nowrap text-right text-xs tabular-nums [&_:is(td,th)]:px-2 [&_:is(td,th)]:py-1">
          <caption className="sr-only">Input tokens of each request</caption>
          <thead className="sticky top-0 bg-surface text-muted *:*:font-medium">
            <tr>
              <th className="text-left">Request</th>
              {SHARES.map((share) => (
                <th key={share} className={WIDE_ONLY}>
                  {SHARE_NAMES[share]}
                </th>
              ))}
              <th>Estimate</th>
              <th>Reported</th>
              {hasCosts && <th>Cost</th>}
            </tr>
          </thead>
          <tbody className="*:border-t [&_th]:text-left [&_th]:font-normal">
            {requests.slice(skipped).map(({ turn, split, isInferred, reported, cost }, position) => (
              <tr key={turn}>
                <th scope="row">
                  <Jump turn={turn}>Request {skipped + position + 1}</Jump>
                  {isInferred && <span className="text-muted"> inferred</span>}
                </th>
                <EstimateCells split={split} />
                <td>
                  {reported?.input === undefined ? NONE : formatCount(reported.input)}
                  {reported?.cached ? (
                    <span className="text-muted"> ({formatCount(reported.cached)} cached)</span>
                  ) : null}
                </td>
                {hasCosts && <td>{cost ? formatCost(cost) : NONE}</td>}
              </tr>
            ))}
            {next && (
              <tr className="text-muted">
                <th scope="row">Next</th>
                <EstimateCells split={next} />
                <td colSpan={hasCosts ? 2 : 1} />
              </tr>
            )}
          </tbody>
        </table>
      </div>
      {requests.some(({ isInferred }) => isInferred) && (
        <p className="text-muted text-xs">
          An inferred request is the imported history up to that turn, with the present tools and system prompt.
        </p>
      )}
    </>
  );
}

function EstimateCells({ split }: { split: Split | undefined }): ReactNode {
  return (
    <>
      {SHARES.map((share) => (
        <td key={share} className={WIDE_ONLY}>
          {split ? formatCount(split[share]) : NONE}
        </td>
      ))}
      <td className="font-semibold">{split ? formatCount(totalOf(split)) : NONE}</td>
    </>
  );
}
