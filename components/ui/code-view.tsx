import clsx from "clsx";
import { type ReactNode, useEffect, useMemo, useRef } from "react";
import { type Span, spanWithin } from "@/lib/json/span";
import { FixedRows } from "./fixed-rows";
import { IndentedLines } from "./indented-lines";
import { JsonText } from "./json-text";
import { useSize } from "./use-size";

/** Up to here the text is all in the page, where it can be selected and searched. */
const LONGEST_WHOLE_TEXT = 30_000;
const ROW_HEIGHT = 20;
const CHARACTER_WIDTH = 7.55;
const SIDE_ROOM = 40;

interface CodeViewProps {
  label: string;
  text: string;
  isPlain?: boolean;
  showsLineEnds?: boolean;
  /** Characters to light up and bring into view. */
  mark?: Span;
  /** Draws a part of the text, for what is not JSON. */
  paint?(span: Span): ReactNode;
  className?: string;
}

/** Shows text of any length, exactly, in a box that scrolls. */
export function CodeView(props: CodeViewProps): ReactNode {
  return props.text.length > LONGEST_WHOLE_TEXT ? <LongCode {...props} /> : <WholeCode {...props} />;
}

function WholeCode({ className, label, ...props }: CodeViewProps): ReactNode {
  const box = useRef<HTMLElement>(null);
  const markStart = props.mark?.start;
  useEffect(() => {
    const marked = markStart === undefined ? undefined : box.current?.querySelector("mark");
    // `scrollIntoView` would move the panes around it too.
    if (marked) box.current?.scrollTo({ top: marked.offsetTop - box.current.clientHeight / 2 });
  }, [markStart]);
  return (
    <figure
      ref={box}
      aria-label={label}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard has to be able to scroll it
      tabIndex={0}
      className={clsx("relative min-h-0 overflow-y-auto px-3.5 py-2", className)}
    >
      <pre
        className={clsx(
          "code wrap-anywhere whitespace-pre-wrap",
          props.showsLineEnds && "break-all",
          !props.isPlain && "[text-indent:4ch_hanging_each-line]",
        )}
      >
        {props.paint?.({ start: 0, end: props.text.length }) ?? <WrappedCode {...props} />}
      </pre>
    </figure>
  );
}

function WrappedCode(props: Omit<CodeViewProps, "label">): ReactNode {
  const { text, mark } = props;
  if (props.isPlain || props.showsLineEnds) return <Code {...props} />;
  const paint = (span: Span): ReactNode => (
    <JsonText text={text.slice(span.start, span.end)} mark={spanWithin(mark, span)} />
  );
  return <IndentedLines text={text} paint={paint} />;
}

function Code({ text, isPlain, showsLineEnds, mark }: Omit<CodeViewProps, "label">): ReactNode {
  if (!showsLineEnds) return <JsonText text={text} isPlain={isPlain} mark={mark} />;
  return text.split(/(\r\n|\n|\r)/).map((piece, position) => {
    if (position % 2 === 0) return piece;
    const mark = piece.replace("\r", "\\r").replace("\n", "\\n");
    return (
      // biome-ignore lint/suspicious/noArrayIndexKey: the pieces of one text have no other identity
      <span key={position} data-line-end={mark}>
        {piece}
      </span>
    );
  });
}

function LongCode({ label, text, isPlain, showsLineEnds, mark, paint, className }: CodeViewProps): ReactNode {
  const box = useRef<HTMLElement>(null);
  const { width } = useSize(box, { width: 400, height: 0 });
  const columns = Math.max(20, Math.floor((width - SIDE_ROOM) / CHARACTER_WIDTH) - (showsLineEnds ? 4 : 0));
  const starts = useMemo(() => rowStarts(text, columns), [text, columns]);
  return (
    <figure ref={box} aria-label={label} className={clsx("flex min-h-0 flex-col", className)}>
      <FixedRows
        count={starts.length}
        rowHeight={ROW_HEIGHT}
        reveal={mark && starts.findLastIndex((start) => start <= mark.start)}
        centres
        tabIndex={0}
        className="code my-2 flex-1 px-3.5"
      >
        {(row) => {
          const start = starts[row] ?? 0;
          const span = { start, end: starts[row + 1] ?? text.length };
          const isContinuation = start > 0 && text[start - 1] !== "\n";
          return (
            <div key={row} className="h-5 overflow-x-auto overflow-y-hidden whitespace-pre [scrollbar-width:none]">
              {paint?.(span) ?? (
                <Code
                  text={text.slice(start, span.end)}
                  isPlain={isPlain || isContinuation}
                  showsLineEnds={showsLineEnds}
                  mark={spanWithin(mark, span)}
                />
              )}
            </div>
          );
        }}
      </FixedRows>
    </figure>
  );
}

/** Where each row begins, when lines are wrapped at a number of characters. */
function rowStarts(text: string, columns: number): number[] {
  const starts: number[] = [];
  for (let start = 0; start < text.length;) {
    const found = text.indexOf("\n", start);
    const lineEnd = found === -1 ? text.length : found;
    do {
      starts.push(start);
      const splitsPair = (text.codePointAt(start + columns - 1) ?? 0) > 0xffff;
      start += splitsPair ? columns - 1 : columns;
    } while (start < lineEnd);
    start = lineEnd + 1;
  }
  return starts;
}
