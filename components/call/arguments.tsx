import { Fragment, type MouseEvent, type ReactNode, useRef, useState } from "react";
import { type Member, MemberScanner } from "@/lib/json/members";
import { type Span, spanWithin } from "@/lib/json/span";
import { counted } from "@/lib/schema/wording";
import { Button } from "../ui/button";
import { CodeView } from "../ui/code-view";
import { ClippedText, isClipped } from "./clipped-text";

const MOST_ROWS = 30;
const LONGEST_KEY = 240;

interface ArgumentsProps {
  text: string;
  isArriving: boolean;
  /** Rows would hide how the text is broken, or the punctuation that a frame added. */
  showsRaw: boolean;
  mark?: Span;
  /** The value at this character has been chosen. */
  onPick?(offset: number): void;
}

/** A row for each argument, cut from the model's own text and never parsed and printed again. */
export function Arguments({ text, isArriving, showsRaw, mark, onPick }: ArgumentsProps): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  const { members, isIrregular } = useMembers(text);
  const rows = members.slice(0, MOST_ROWS);
  const isRaw = showsRaw || isIrregular || members.length === 0;
  const hidesSome = isRaw
    ? isClipped(text.length)
    : members.length > MOST_ROWS ||
      rows.some(({ valueStart = text.length, valueEnd = text.length }) => isClipped(valueEnd - valueStart));
  const pickClicked = (event: MouseEvent, fallback: number): void => {
    // A drag selects text, to be copied.
    if (getSelection()?.isCollapsed) onPick?.(offsetOfClick(event) ?? fallback);
  };
  const shown = (span: Span): ReactNode => (
    <ClippedText text={text.slice(span.start, span.end)} offset={span.start} mark={spanWithin(mark, span)} />
  );
  if (text === "") return <p className="code text-muted">{isArriving ? "…" : "No argument text"}</p>;
  return (
    <div>
      {showsAll && <CodeView label="Argument text" text={text} mark={mark} className="-mx-3 max-h-80" />}
      {!showsAll && isRaw && (
        // biome-ignore lint/a11y/useKeyWithClickEvents: from the keyboard, Problems and the frames lead to these places
        <p className="code wrap-anywhere whitespace-pre-wrap" onClick={(event) => pickClicked(event, 0)}>
          {shown({ start: 0, end: text.length })}
        </p>
      )}
      {!showsAll && !isRaw && (
        <dl className="code grid grid-cols-[fit-content(40%)_minmax(0,1fr)] gap-x-4">
          {rows.map((row) => (
            <Fragment key={row.keyStart}>
              <dt className="wrap-anywhere text-key">
                <button
                  type="button"
                  title="Trace this argument"
                  aria-pressed={spanWithin(mark, valueSpan(text, row)) !== undefined}
                  onClick={() => onPick?.(row.keyStart)}
                  className="select-text rounded-xs text-left hover:underline"
                >
                  {text.slice(row.keyStart + 1, Math.min(row.keyEnd, row.keyStart + LONGEST_KEY)).replace(/"$/, "")}
                </button>
              </dt>
              {/* biome-ignore lint/a11y/useKeyWithClickEvents: its name is the button */}
              <dd
                className="wrap-anywhere cursor-pointer whitespace-pre-wrap"
                onClick={(event) => pickClicked(event, row.keyStart)}
              >
                {shown(valueSpan(text, row))}
              </dd>
            </Fragment>
          ))}
        </dl>
      )}
      {(hidesSome || showsAll) && (
        <Button tone="small" className="mt-2 -ml-1.5" unavailable={isArriving} onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? "Show less" : `Show all ${counted(text.length, "character")}`}
        </Button>
      )}
    </div>
  );
}

function useMembers(text: string): MemberScanner {
  const scanner = useRef<MemberScanner>(undefined);
  if (!scanner.current?.isContinuedBy(text)) scanner.current = new MemberScanner();
  scanner.current.advance(text);
  return scanner.current;
}

/** Without the white space around it. */
function valueSpan(text: string, { valueStart = text.length, valueEnd }: Member): Span {
  const value = text.slice(valueStart, valueEnd);
  return { start: valueStart + value.length - value.trimStart().length, end: valueStart + value.trimEnd().length };
}

/** Where the token that was clicked begins in the arguments. Undefined for punctuation. */
function offsetOfClick({ target }: MouseEvent): number | undefined {
  const excerpt = target instanceof Element && target.closest("[data-offset]");
  if (!excerpt || excerpt === target) return undefined;
  const before = new Range();
  before.setStart(excerpt, 0);
  before.setEndBefore(target);
  return Number(excerpt.getAttribute("data-offset")) + before.toString().length;
}
