import { type Access, address } from "@/lib/models/address";
import { planRequest } from "@/lib/models/compose/plan";
import { addTurn } from "@/lib/session/tree";
import type { Session, StoredRequest } from "@/lib/session/types";
import { nextAction } from "./next-action";
import type { Runner } from "./runner";

/** `after` is the last turn that it tells of, a typed message aside. */
export type Preview = Omit<StoredRequest, "body"> & { body: string; after: number | null };

/** The session as the next request will tell it, with the message that is being typed. */
export function upcomingSession(session: Session): { asked: Session; after: number | null } {
  const action = nextAction(session);
  const { message } = session.drafts;
  const after = action.kind === "retry" ? action.turn.parent : session.head;
  const takesMessage = (action.kind === "start" || action.kind === "done") && message.trim() !== "";
  return {
    asked: takesMessage ? addTurn(session, after, { kind: "user", text: message }) : { ...session, head: after },
    after,
  };
}

/** The request that the loop would send next, with its secrets masked. */
export async function previewRequest(
  session: Session,
  runner: Pick<Runner, "compose">,
  access: Access,
): Promise<Preview> {
  if (nextAction(session).kind === "answer")
    throw new Error("The next request carries the results, so it waits until every call has one.");
  const { asked, after } = upcomingSession(session);
  const composed = await runner.compose(planRequest(asked));
  const { shown } = address(session.connection, composed, access);
  return { ...shown, body: composed.body, after };
}
