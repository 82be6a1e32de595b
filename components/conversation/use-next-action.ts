import { useSession } from "@/lib/browser/session-store";
import { type NextAction, nextAction } from "@/lib/loop/next-action";
import type { Session } from "@/lib/session/types";

let last: (Pick<Session, "turns" | "head"> & { action: NextAction }) | undefined;

/** The same object for as long as the conversation stays, since every waiting call asks. */
export function currentAction({ turns, head }: Session): NextAction {
  if (last?.turns !== turns || last.head !== head) last = { turns, head, action: nextAction({ turns, head }) };
  return last.action;
}

export const useNextAction = (): NextAction => useSession(({ session }) => currentAction(session));
