import { type Access, address } from "@/lib/models/address";
import { planRequest } from "@/lib/models/compose/plan";
import { addTurn } from "@/lib/session/tree";
import type { Session, StoredRequest } from "@/lib/session/types";
import { nextAction } from "./next-action";
import type { Runner } from "./runner";

/** `after` is the last turn that it tells of, a typed message aside. */
export type Preview = Omit<StoredRequest, "body"> & { body: string; after: number | null };

/** The request that the loop would send next, with its secrets masked. */
export async function previewRequest(session: Session, runner: Runner, access: Access): Promise<Preview> {
  const action = nextAction(session);
  if (action.kind === "answer")
    throw new Error("The next request carries the results, so it waits until every call has one.");
  const { message } = session.drafts;
  let asked = action.kind === "retry" ? { ...session, head: action.turn.parent } : session;
  const after = asked.head;
  if ((action.kind === "start" || action.kind === "done") && message.trim()) {
    asked = addTurn(session, session.head, { kind: "user", text: message });
  }
  const composed = await runner.compose(planRequest(asked));
  const { shown } = address(session.connection, composed, access);
  return { ...shown, body: composed.body, after };
}
