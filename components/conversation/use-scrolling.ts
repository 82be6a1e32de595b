import type { Virtualizer } from "@tanstack/react-virtual";
import { useEffect } from "react";
import { useLive } from "@/lib/browser/live-store";
import { useLoop } from "@/lib/browser/loop-control";
import { useReplay } from "@/lib/browser/replay-store";
import { useSelection } from "@/lib/browser/selection-store";
import { useView } from "@/lib/browser/view-store";
import { AFTER_LAYOUT_MS } from "../ui/use-focus-request";
import { useAddition } from "./use-lit";

type List = Virtualizer<HTMLDivElement, Element>;

/** Keeps in view whatever the list of turns is being watched for. A turn's row has its id as its key. */
export function useScrolling(list: List, isWriting: boolean): void {
  const isLive = useLive(({ live }) => live !== undefined);
  const pointedAt = useView((view) => view.pointedAt);
  const waitsAt = useLoop(({ halt }) => (halt && "call" in halt ? halt.call.turn : undefined));
  const selected = useSelection(({ selection }) => (selection?.kind === "frame" ? selection.turn : undefined));
  const added = useAddition(selected ?? -1);
  const watched = useReplay(({ rewound }) => rewound?.turn) ?? selected ?? waitsAt;

  useEffect(() => {
    if (!useView.getState().pointedAt) list.scrollToEnd();
    return keepEndInView(list);
  }, [list]);
  useEffect(() => {
    if (isLive || isWriting) list.scrollToEnd();
  }, [list, isLive, isWriting]);
  useEffect(() => {
    const row = rowOf(list, pointedAt?.turn);
    if (row === undefined) return undefined;
    const place = (): void => list.scrollToIndex(row, { align: "start" });
    place();
    // A call places itself, within its turn.
    return pointedAt?.index === undefined ? whileSettling(list.scrollElement, place) : undefined;
  }, [list, pointedAt]);
  useEffect(() => {
    const row = rowOf(list, watched);
    const { startIndex = 0, endIndex = 0 } = list.range ?? {};
    if (row !== undefined && (row < startIndex || row > endIndex)) list.scrollToIndex(row);
  }, [list, watched]);
  useEffect(() => {
    if (!added) return;
    const showLit = (): void =>
      list.scrollElement?.querySelector("mark, [data-lit]")?.scrollIntoView({ block: "nearest" });
    const timer = setTimeout(showLit, AFTER_LAYOUT_MS);
    return () => clearTimeout(timer);
  }, [list, added]);
}

function rowOf({ options }: List, turnId: number | undefined): number | undefined {
  if (turnId === undefined) return undefined;
  for (let row = 0; row < options.count; row++) if (options.getItemKey(row) === turnId) return row;
  return undefined;
}

const SETTLING_MS = 1500;

/** Findings and a tour's panel arrive a moment after the turns, and would push the one that is meant out of view. */
function whileSettling(scroller: HTMLElement | null, onResize: () => void): () => void {
  const observer = new ResizeObserver(onResize);
  for (const element of [scroller, scroller?.firstElementChild]) if (element) observer.observe(element);
  const settled = new AbortController();
  const stop = (): void => settled.abort();
  settled.signal.addEventListener("abort", () => observer.disconnect());
  scroller?.addEventListener("wheel", stop, { passive: true, signal: settled.signal });
  setTimeout(stop, SETTLING_MS);
  return stop;
}

const AT_END_PX = 8;

/** Problems, or a notice below the list, would otherwise cover the end of it. */
function keepEndInView(list: List): () => void {
  const scroller = list.scrollElement;
  let height = scroller?.clientHeight ?? 0;
  const observer = new ResizeObserver(() => {
    if (!scroller) return;
    const wasAtEnd = scroller.scrollHeight - scroller.scrollTop - height < AT_END_PX;
    if (wasAtEnd && !useView.getState().pointedAt) list.scrollToEnd();
    height = scroller.clientHeight;
  });
  if (scroller) observer.observe(scroller);
  return () => observer.disconnect();
}
