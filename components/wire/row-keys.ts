import type { KeyboardEvent } from "react";

const KEY_MOVES: Record<string, number> = {
  ArrowUp: -1,
  ArrowDown: 1,
  PageUp: -15,
  PageDown: 15,
  Home: -Infinity,
  End: Infinity,
};

/** The keys of a list box. `selected` is -1 while no row is. */
export function rowKeys(selected: number, rows: number, onMove: (row: number) => void): (event: KeyboardEvent) => void {
  return (event) => {
    const move = KEY_MOVES[event.key];
    if (move === undefined || rows === 0) return;
    event.preventDefault();
    onMove(Math.max(0, Math.min(rows - 1, selected + move)));
  };
}
