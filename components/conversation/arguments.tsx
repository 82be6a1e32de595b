import { Fragment, type ReactNode, useRef, useState } from "react";
import { type Member, MemberScanner } from "@/lib/json/members";
import { Button } from "../ui/button";
import { CodeView } from "../ui/code-view";
import { JsonText } from "../ui/json-text";
import { counted, formatCount } from "../ui/quantities";

const MOST_ROWS = 30;
const HEAD = 240;
const TAIL = 120;

interface ArgumentsProps {
  text: string;
  isArriving: boolean;
  /** The text is broken, and rows would hide how. */
  showsRaw: boolean;
}

/** A row for each argument, cut from the model's own text and never parsed and printed again. */
export function Arguments({ text, isArriving, showsRaw }: ArgumentsProps): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  const { members, isIrregular } = useMembers(text);
  const rows = members.slice(0, MOST_ROWS);
  const isRaw = showsRaw || isIrregular || members.length === 0;
  const isClipped = isRaw
    ? isLong(text)
    : members.length > MOST_ROWS || rows.some((row) => isLong(valueText(text, row)));
  if (text === "") return <p className="code text-muted">{isArriving ? "…" : "No argument text"}</p>;
  return (
    <>
      {showsAll && <CodeView label="Argument text" text={text} className="-mx-3 max-h-80" />}
      {!showsAll && isRaw && (
        <p className="code wrap-anywhere whitespace-pre-wrap">
          <Clipped text={text} />
        </p>
      )}
      {!showsAll && !isRaw && (
        <dl className="code grid grid-cols-[fit-content(40%)_minmax(0,1fr)] gap-x-4">
          {rows.map((row) => (
            <Fragment key={row.keyStart}>
              <dt className="wrap-anywhere text-key">
                {text.slice(row.keyStart + 1, Math.min(row.keyEnd, row.keyStart + HEAD)).replace(/"$/, "")}
              </dt>
              <dd className="wrap-anywhere whitespace-pre-wrap">
                <Clipped text={valueText(text, row)} />
              </dd>
            </Fragment>
          ))}
        </dl>
      )}
      {isClipped && (
        <Button tone="small" className="-ml-1.5" unavailable={isArriving} onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? "Show less" : `Show all ${counted(text.length, "character")}`}
        </Button>
      )}
    </>
  );
}

function useMembers(text: string): MemberScanner {
  const scanner = useRef<MemberScanner>(undefined);
  if (!scanner.current?.isContinuedBy(text)) scanner.current = new MemberScanner();
  scanner.current.advance(text);
  return scanner.current;
}

const isLong = (text: string): boolean => text.length > 2 * (HEAD + TAIL);

function valueText(text: string, { valueStart, valueEnd }: Member): string {
  return valueStart === undefined ? "" : text.slice(valueStart, valueEnd).trim();
}

function Clipped({ text }: { text: string }): ReactNode {
  if (!isLong(text)) return <JsonText text={text} />;
  return (
    <>
      <JsonText text={text.slice(0, HEAD)} />
      <span className="mx-1 whitespace-nowrap rounded bg-raised px-1.5 font-sans text-muted text-xs">
        {formatCount(text.length - HEAD - TAIL)} more
      </span>
      <span className={text.startsWith('"') ? "text-good" : undefined}>{text.slice(-TAIL)}</span>
    </>
  );
}
