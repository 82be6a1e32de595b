import { useMemo } from "react";
import { useSession } from "@/lib/browser/session-store";
import { type NextAction, nextAction } from "@/lib/loop/next-action";

export function useNextAction(): NextAction {
  const turns = useSession(({ session }) => session.turns);
  const head = useSession(({ session }) => session.head);
  return useMemo(() => nextAction({ turns, head }), [turns, head]);
}
