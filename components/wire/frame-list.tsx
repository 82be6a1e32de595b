import clsx from "clsx";
import { Fragment, memo, type ReactNode, useId } from "react";
import { spanWithin } from "@/lib/json/span";
import { frameGist } from "@/lib/wire/frame-gist";
import { markInFrame } from "@/lib/wire/frame-mark";
import { FixedRows } from "../ui/fixed-rows";
import { JsonText } from "../ui/json-text";
import { rowKeys } from "./row-keys";
import type { LitFrames } from "./use-traced-frames";

const ROW_HEIGHT = 22;

interface FrameListProps {
  frames: string[];
  count: number;
  times: number[];
  /** The positions to list, if not all. */
  only: number[] | undefined;
  /** How many frames a replay has reached. */
  arrived: number;
  selected: number | undefined;
  lit: LitFrames | undefined;
  followsEnd: boolean;
  onSelect(position: number): void;
}

export function FrameList(props: FrameListProps): ReactNode {
  const { frames, count, times, only, arrived, selected, lit, followsEnd, onSelect } = props;
  const id = useId();
  const rows = only?.length ?? count;
  const positionOf = (row: number): number => only?.[row] ?? row;
  const selectedRow = selected === undefined ? -1 : (only?.indexOf(selected) ?? selected);
  const numberWidth = String(count).length;
  const timeWidth = String(times[count - 1] ?? 0).length;
  const timeOf = (position: number): string =>
    times.length > 0 ? `  ${String(times[position] ?? "").padStart(timeWidth)}ms` : "";
  return (
    <FixedRows
      role="listbox"
      aria-label="Frames"
      aria-activedescendant={selectedRow === -1 ? undefined : `${id}-${selected}`}
      tabIndex={0}
      count={rows}
      rowHeight={ROW_HEIGHT}
      reveal={selectedRow === -1 ? (arrived === 0 ? 0 : undefined) : selectedRow}
      followsEnd={followsEnd}
      onKeyDown={rowKeys(selectedRow, rows, (row) => onSelect(positionOf(row)))}
      className={clsx("my-1.5 shrink-0", selected === undefined ? "flex-1 basis-0" : "max-h-[45%]")}
    >
      {(row) => {
        const position = positionOf(row);
        return (
          <FrameRow
            key={position}
            id={`${id}-${position}`}
            position={position}
            margin={String(position + 1).padStart(numberWidth) + timeOf(position)}
            frame={frames[position] ?? ""}
            isSelected={position === selected}
            isAhead={position >= arrived}
            lit={lit}
            onSelect={onSelect}
          />
        );
      }}
    </FixedRows>
  );
}

interface FrameRowProps extends Pick<FrameListProps, "lit" | "onSelect"> {
  id: string;
  position: number;
  margin: string;
  frame: string;
  isSelected: boolean;
  /** The replay has not reached it. */
  isAhead: boolean;
}

const FrameRow = memo(function FrameRow(props: FrameRowProps): ReactNode {
  const { id, position, margin, frame, isSelected, isAhead, lit, onSelect } = props;
  const { event, excerpts, isWhole } = frameGist(frame);
  const piece = lit?.pieceIn(position);
  const mark = piece && markInFrame(frame, piece);
  const ellipsis = !isWhole && <span className="text-muted">…</span>;
  const renderExcerpt = (excerpt: string, index: number): ReactNode => {
    const text = excerpt.replace(/\s*\n\s*/g, " ");
    const start = mark && text === excerpt ? frame.lastIndexOf(excerpt, mark.start) : -1;
    return (
      <Fragment key={index}>
        {ellipsis}
        <JsonText text={text} mark={start === -1 ? undefined : spanWithin(mark, { start, end: start + text.length })} />
      </Fragment>
    );
  };
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the list box has the focus and the keys
    <div
      id={id}
      role="option"
      aria-selected={isSelected}
      data-lit={piece && ""}
      onClick={() => onSelect(position)}
      className={clsx(
        "h-[22px] cursor-pointer overflow-hidden text-ellipsis whitespace-pre border-l-2 px-3 font-mono text-xs leading-[22px]",
        isSelected || piece ? "border-accent bg-accent-soft" : "border-transparent hover:bg-raised",
        isAhead && "faded italic",
      )}
    >
      <span className="mr-3 text-muted">{margin}</span>
      {event && <span className="mr-2">{event}</span>}
      {excerpts.map(renderExcerpt)}
      {excerpts.length > 0 && ellipsis}
    </div>
  );
});
