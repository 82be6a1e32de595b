import clsx from "clsx";
import { Fragment, type KeyboardEvent, memo, type ReactNode, useId, useMemo, useState } from "react";
import { indentJson } from "@/lib/json/indent";
import { tryParse } from "@/lib/json/value";
import { frameGist } from "@/lib/wire/frame-gist";
import { frameContent } from "@/lib/wire/frames";
import { CodeView } from "../ui/code-view";
import { CopyButton } from "../ui/copy-button";
import { FixedRows } from "../ui/fixed-rows";
import { JsonText } from "../ui/json-text";
import { counted, formatCount } from "../ui/quantities";

const ROW_HEIGHT = 22;
const KEY_MOVES: Record<string, number> = {
  ArrowUp: -1,
  ArrowDown: 1,
  PageUp: -15,
  PageDown: 15,
  Home: -Infinity,
  End: Infinity,
};

interface FrameListProps {
  frames: string[];
  count: number;
  times: number[];
  isLive: boolean;
}

export function FrameList({ frames, count, times, isLive }: FrameListProps): ReactNode {
  const id = useId();
  const [chosen, setChosen] = useState<number>();
  const [wasLive] = useState(isLive);
  const selected = chosen ?? (count === 1 && !isLive ? 0 : undefined);
  if (count === 0)
    return <p className="p-3.5 text-muted text-sm">{isLive ? "Waiting for the first frame…" : "The body is empty."}</p>;

  const onKeyDown = (event: KeyboardEvent): void => {
    const move = KEY_MOVES[event.key];
    if (move === undefined) return;
    event.preventDefault();
    setChosen(Math.max(0, Math.min(count - 1, (selected ?? -1) + move)));
  };
  const numberWidth = String(count).length;
  const timeWidth = String(times[count - 1] ?? 0).length;
  return (
    <>
      <FixedRows
        role="listbox"
        aria-label="Frames"
        aria-activedescendant={selected === undefined ? undefined : `${id}-${selected}`}
        tabIndex={0}
        count={count}
        rowHeight={ROW_HEIGHT}
        reveal={chosen}
        followsEnd={wasLive && chosen === undefined}
        onKeyDown={onKeyDown}
        className={clsx("my-1.5 shrink-0", selected === undefined ? "flex-1 basis-0" : "max-h-[45%]")}
      >
        {(position) => (
          <FrameRow
            key={position}
            id={`${id}-${position}`}
            position={position}
            margin={`${String(position + 1).padStart(numberWidth)}  ${String(times[position] ?? "").padStart(timeWidth)}ms`}
            frame={frames[position] ?? ""}
            isSelected={position === selected}
            onSelect={setChosen}
          />
        )}
      </FixedRows>
      {selected === undefined ? (
        <p className="shrink-0 border-t px-3.5 py-1.5 text-muted text-xs">
          {counted(count, "frame")}. Select one to see all of it.
        </p>
      ) : (
        <FrameDetail
          frame={frames[selected] ?? ""}
          title={`Frame ${formatCount(selected + 1)} of ${formatCount(count)}`}
        />
      )}
    </>
  );
}

interface FrameRowProps {
  id: string;
  position: number;
  margin: string;
  frame: string;
  isSelected: boolean;
  onSelect(position: number): void;
}

const FrameRow = memo(function FrameRow({
  id,
  position,
  margin,
  frame,
  isSelected,
  onSelect,
}: FrameRowProps): ReactNode {
  const { event, excerpts, isWhole } = frameGist(frame);
  const ellipsis = !isWhole && <span className="text-muted">…</span>;
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the list box has the focus and the keys
    <div
      id={id}
      role="option"
      aria-selected={isSelected}
      onClick={() => onSelect(position)}
      className="h-[22px] cursor-pointer overflow-hidden text-ellipsis whitespace-pre border-transparent border-l-2 px-3 font-mono text-xs leading-[22px] hover:bg-raised aria-selected:border-accent aria-selected:bg-accent-soft"
    >
      <span className="mr-3 text-muted">{margin}</span>
      {event && <span className="mr-2">{event}</span>}
      {excerpts.map((excerpt, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: the pieces of one text have no other identity
        <Fragment key={index}>
          {ellipsis}
          <JsonText text={excerpt.replace(/\s*\n\s*/g, " ")} />
        </Fragment>
      ))}
      {excerpts.length > 0 && ellipsis}
    </div>
  );
});

function FrameDetail({ frame, title }: { frame: string; title: string }): ReactNode {
  const shown = useMemo(() => {
    const { data = "" } = frameContent(frame);
    return tryParse(data) === undefined ? frame : frame.replace(data, () => indentJson(data)).trim();
  }, [frame]);
  return (
    <div className="flex min-h-0 flex-1 flex-col border-t bg-surface">
      <div className="flex shrink-0 items-center justify-between pt-1 pr-2 pl-3.5 text-muted text-xs">
        {title}, laid out over lines
        <CopyButton label="Copy the exact frame" text={() => frame} />
      </div>
      <CodeView label="Selected frame" text={shown} className="flex-1" />
    </div>
  );
}
