import clsx from "clsx";
import { type ComponentProps, type ReactNode, useEffect, useRef, useState } from "react";
import { useSize } from "./use-size";

/** Browsers cannot scroll much further than this, so a longer list scrolls proportionally faster. */
const TALLEST_PX = 8_000_000;
const SPARE_ROWS = 4;

interface FixedRowsProps extends Omit<ComponentProps<"div">, "children"> {
  count: number;
  rowHeight: number;
  /** A row to bring into view whenever it changes. */
  reveal?: number;
  /** Bring it to the middle, and not just inside the edge. */
  centres?: boolean;
  /** Keep the last row in view as rows are added, until the user scrolls up. */
  followsEnd?: boolean;
  /** Has to give the row a key. */
  children(position: number): ReactNode;
}

/** Renders only the visible rows of one height, at a cost that does not grow with their number. */
export function FixedRows(props: FixedRowsProps): ReactNode {
  const { count, rowHeight, reveal, centres, followsEnd, children, className, ...rest } = props;
  const scroller = useRef<HTMLDivElement>(null);
  const { height } = useSize(scroller, { width: 0, height: 400 });
  const [scroll, setScroll] = useState({ top: 0, hasLeftEnd: false });

  const fullHeight = count * rowHeight;
  const spacerHeight = Math.min(fullHeight, TALLEST_PX);
  const lastTop = Math.max(0, spacerHeight - height);
  const speed = fullHeight > TALLEST_PX ? (fullHeight - height) / lastTop : 1;
  const isFollowing = followsEnd && !scroll.hasLeftEnd;
  const top = isFollowing ? lastTop : Math.min(scroll.top, lastTop);
  const first = Math.max(0, Math.floor((top * speed) / rowHeight) - SPARE_ROWS);
  const end = Math.min(count, Math.ceil((top * speed + height) / rowHeight) + SPARE_ROWS);

  useEffect(() => {
    if (isFollowing && lastTop > 0) scroller.current?.scrollTo({ top: lastTop });
  }, [isFollowing, lastTop]);

  useEffect(() => {
    const element = scroller.current;
    if (reveal === undefined || !element) return;
    const highest = (reveal * rowHeight) / speed;
    const lowest = ((reveal + 1) * rowHeight - height) / speed;
    element.scrollTop = centres ? (lowest + highest) / 2 : Math.max(lowest, Math.min(element.scrollTop, highest));
  }, [reveal, centres, rowHeight, speed, height]);

  return (
    <div
      ref={scroller}
      className={clsx("min-h-0 overflow-y-auto overflow-x-hidden [overflow-anchor:none]", className)}
      onScroll={({ currentTarget: { scrollTop } }) => {
        const isAtEnd = scrollTop >= lastTop - rowHeight;
        setScroll((before) => ({
          top: scrollTop,
          hasLeftEnd: !isAtEnd && (before.hasLeftEnd || scrollTop < before.top),
        }));
      }}
      {...rest}
    >
      <div className="overflow-clip" style={{ height: spacerHeight }}>
        <div style={{ transform: `translateY(${top + first * rowHeight - top * speed}px)` }}>
          {Array.from({ length: Math.max(0, end - first) }, (_, offset) => children(first + offset))}
        </div>
      </div>
    </div>
  );
}
