import { useCallback } from "react";
import { useShallow } from "zustand/react/shallow";
import { useMcp } from "@/lib/browser/mcp-store";
import { currentSession, useSession } from "@/lib/browser/session-store";
import { workerRunner } from "@/lib/browser/workers/clients";
import type { PlacedCall } from "@/lib/loop/next-action";
import { type Judgement, judgeCall } from "@/lib/loop/verdicts";
import type { ResultTurn } from "@/lib/session/types";
import { useAwaited } from "../ui/use-awaited";

/** Changes whenever a waiting call may be judged otherwise. */
export function useGrounds(): unknown {
  const servers = useMcp((mcp) => mcp.servers);
  const trusted = useMcp((mcp) => mcp.trusted);
  return useSession(
    useShallow(({ session }) => [
      session.tools,
      session.settings.validation,
      session.drafts.decisions,
      servers,
      trusted,
    ]),
  );
}

export function useJudgement(placed: PlacedCall | undefined, result: ResultTurn | undefined): Judgement | undefined {
  const grounds = useGrounds();
  // biome-ignore lint/correctness/useExhaustiveDependencies: the grounds are read from the session
  const judge = useCallback(
    async () => placed && judgeCall(workerRunner, currentSession(), placed, result),
    [placed, result, result ? undefined : grounds],
  );
  return useAwaited(placed?.call, judge);
}
