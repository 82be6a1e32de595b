import clsx from "clsx";
import { type ReactNode, useState } from "react";
import { sharedEnds } from "@/lib/json/span";
import type { Row } from "@/lib/models/sdk-reading/row";
import { Button } from "../ui/button";
import { Sentence } from "../ui/notice";
import { Skipped } from "../ui/skipped";

const ROWS_AT_ONCE = 200;
const LONGEST_VALUE = 400;
const BEFORE_CHANGE = 80;

export function SdkRows({ rows }: { rows: Row[] }): ReactNode {
  const [count, setCount] = useState(ROWS_AT_ONCE);
  return (
    <>
      <ul>
        {rows.slice(0, count).map((row, position) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: labels can repeat, and the rows never change
          <SdkRow key={position} row={row} />
        ))}
      </ul>
      {rows.length > count && (
        <Button className="m-3.5" onClick={() => setCount(count + ROWS_AT_ONCE)}>
          Show more
        </Button>
      )}
    </>
  );
}

function SdkRow({ row: { label, wire = "", sdk = "", difference } }: { row: Row }): ReactNode {
  // Of long texts that differ, what matters is where they part.
  const partsAt = difference ? sharedEnds(wire, sdk).start : 0;
  const start = partsAt > LONGEST_VALUE - BEFORE_CHANGE ? partsAt - BEFORE_CHANGE : 0;
  return (
    <li aria-label={label} className={clsx("border-b px-3.5 py-2 text-xs", difference && "bg-warn-soft")}>
      <div className="flex flex-wrap justify-between gap-x-3">
        <span className="font-medium">{label}</span>
        {difference && (
          <span className="font-medium text-warn">
            <Sentence>{difference}</Sentence>
          </span>
        )}
      </div>
      <dl className="mt-1 grid grid-cols-[2.25rem_minmax(0,1fr)] gap-x-2 gap-y-0.5">
        {wire !== sdk && <Value side="Wire" text={wire} start={start} />}
        <Value side={wire === sdk ? "Both" : "SDK"} text={sdk} start={start} />
      </dl>
    </li>
  );
}

function Value({ side, text, start }: { side: string; text: string; start: number }): ReactNode {
  const after = text.length - start - LONGEST_VALUE;
  return (
    <>
      <dt className="text-muted">{side}</dt>
      <dd className={text ? "wrap-anywhere whitespace-pre-wrap font-mono" : "text-muted italic"}>
        {start > 0 && <Skipped count={start} />}
        {text.slice(start, start + LONGEST_VALUE) || "none"}
        {after > 0 && <Skipped count={after} />}
      </dd>
    </>
  );
}
