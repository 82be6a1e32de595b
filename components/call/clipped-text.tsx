import { Fragment, type ReactNode } from "react";
import { type Span, spanWithin } from "@/lib/json/span";
import { JsonText } from "../ui/json-text";
import { Skipped } from "../ui/skipped";

const HEAD = 240;
const TAIL = 120;
const AROUND_MARK = 60;

export const isClipped = (length: number): boolean => length > 2 * (HEAD + TAIL);

interface ClippedTextProps {
  text: string;
  /** Of the text in the arguments. */
  offset: number;
  mark: Span | undefined;
}

/** Of a long text, the start, the end and what is lit. */
export function ClippedText({ text, offset, mark }: ClippedTextProps): ReactNode {
  const excerpts = excerptsOf(text.length, mark);
  return excerpts.map((excerpt, position) => {
    const skipped = excerpt.start - (excerpts[position - 1]?.end ?? 0);
    return (
      // biome-ignore lint/suspicious/noArrayIndexKey: the tail moves as the text grows
      <Fragment key={position}>
        {skipped > 0 && <Skipped count={skipped} />}
        <span data-offset={offset + excerpt.start} className={text.startsWith('"') ? "text-good" : undefined}>
          <JsonText
            text={text.slice(excerpt.start, excerpt.end)}
            isPlain={position > 0}
            mark={spanWithin(mark, excerpt)}
          />
        </span>
      </Fragment>
    );
  });
}

function excerptsOf(length: number, mark: Span | undefined): Span[] {
  if (!isClipped(length)) return [{ start: 0, end: length }];
  const head = { start: 0, end: HEAD };
  const tail = { start: length - TAIL, end: length };
  const middle = mark && {
    start: Math.max(head.end, mark.start - AROUND_MARK),
    end: Math.min(tail.start, mark.start + AROUND_MARK),
  };
  return middle && middle.end > middle.start ? [head, middle, tail] : [head, tail];
}
