import { type KeyboardEvent, type PointerEvent, type ReactNode, useEffect, useRef, useState } from "react";
import { readStored, writeStored } from "@/lib/browser/web-storage";

const NARROWEST = 15;
const WIDEST = 55;
const KEY_STEPS: Record<string, number> = { ArrowLeft: -2, ArrowRight: 2 };

interface PaneDividerProps {
  label: string;
  /** The side pane that it resizes. Its width is the CSS variable `--left` or `--right` of the divider's parent. */
  side: "left" | "right";
  /** In percent. */
  initialWidth: number;
}

/** A library's panels measure and render the whole screen again as they mount, which delays the first screen. */
export function PaneDivider({ label, side, initialWidth }: PaneDividerProps): ReactNode {
  const divider = useRef<HTMLHRElement>(null);
  const [width, setWidth] = useState(initialWidth);
  useEffect(() => setWidth((before) => Number(readStored("device", side)) || before), [side]);
  useEffect(() => divider.current?.parentElement?.style.setProperty(`--${side}`, `${width}%`), [side, width]);

  const resize = (wanted: number): void => {
    const allowed = Math.min(WIDEST, Math.max(NARROWEST, wanted));
    setWidth(allowed);
    writeStored("device", side, String(allowed));
  };
  const onPointerMove = ({ currentTarget, pointerId, clientX }: PointerEvent): void => {
    if (!currentTarget.hasPointerCapture(pointerId)) return;
    const fromLeft = (100 * clientX) / window.innerWidth;
    resize(side === "left" ? fromLeft : 100 - fromLeft);
  };
  const onKeyDown = ({ key }: KeyboardEvent): void => {
    const step = KEY_STEPS[key];
    if (step) resize(width + (side === "left" ? step : -step));
  };
  return (
    <hr
      ref={divider}
      tabIndex={0}
      aria-label={label}
      aria-orientation="vertical"
      aria-valuenow={Math.round(width)}
      aria-valuemin={NARROWEST}
      aria-valuemax={WIDEST}
      onPointerDown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
      onPointerMove={onPointerMove}
      onKeyDown={onKeyDown}
      onDoubleClick={() => resize(initialWidth)}
      className="relative z-10 -mx-[3px] h-auto w-[7px] cursor-col-resize touch-none select-none border-transparent border-x-[3px] border-t-0 bg-line bg-clip-padding outline-none hover:bg-accent focus-visible:bg-accent focus-visible:bg-clip-border max-wide:hidden"
    />
  );
}
