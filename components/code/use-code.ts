import { useEffect, useState } from "react";
import { useSession } from "@/lib/browser/session-store";
import type { HighlightedCode } from "@/lib/browser/workers/code.worker";
import { writeCodeInWorker } from "@/lib/browser/workers/code-client";
import type { CodeChoice } from "@/lib/export/code/kinds";

const AFTER_TYPING_MS = 250;

/** While the session is being edited, the last code stays on screen. `choice` has to be memoised. */
export function useCode(turnId: number | undefined, choice: CodeChoice): HighlightedCode | Error | undefined {
  const session = useSession((state) => state.session);
  const [last, setLast] = useState<{ turnId?: number; choice: CodeChoice; code: HighlightedCode | Error }>();
  const shown = last?.choice === choice && last.turnId === turnId ? last.code : undefined;

  // biome-ignore lint/correctness/useExhaustiveDependencies: an answer is no reason to ask again
  useEffect(() => {
    const asking = new AbortController();
    const ask = async (): Promise<void> => {
      const code = await writeCodeInWorker(session, turnId, choice, asking.signal).catch((error: Error) => error);
      if (!asking.signal.aborted) setLast({ turnId, choice, code });
    };
    const timer = setTimeout(ask, shown ? AFTER_TYPING_MS : 0);
    return () => {
      asking.abort();
      clearTimeout(timer);
    };
  }, [session, turnId, choice]);
  return shown;
}
