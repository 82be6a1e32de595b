import { useEffect, useState } from "react";
import type { WireId } from "@/lib/session/types";
import { type Token, TokenReader } from "@/lib/wire/tokens";

const TASK_MS = 12;

/** The frames of a live turn are the same list when it has ended, so nothing is read twice. */
const readers = new WeakMap<string[], TokenReader>();

/** The tokens of the first `count` frames. A long response is read over several tasks, and the list grows in place. */
export function useTokens(wire: WireId, frames: string[], count: number): { tokens: Token[]; isRead: boolean } {
  const reader = readers.get(frames) ?? new TokenReader(wire);
  readers.set(frames, reader);
  const [, setFramesRead] = useState(0);
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const readOn = (): void => {
      const deadline = performance.now() + TASK_MS;
      while (reader.frameCount < count && performance.now() < deadline) reader.add(frames[reader.frameCount] ?? "");
      setFramesRead(reader.frameCount);
      if (reader.frameCount < count) timer = setTimeout(readOn);
    };
    readOn();
    return () => clearTimeout(timer);
  }, [reader, frames, count]);
  return { tokens: reader.tokens, isRead: reader.frameCount >= count };
}
