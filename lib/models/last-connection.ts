import { branchTo, pasteOnBranch } from "@/lib/session/tree";
import type { Connection, Session } from "@/lib/session/types";
import { isSameEndpoint } from "./compose/history";
import { failureOf } from "./failure";

/** The endpoint that the visible branch was last with, if the session has gone over to another. */
export function connectionLeft(
  session: Pick<Session, "turns" | "head" | "pastes" | "connection">,
): Connection | undefined {
  const last = branchTo(session.turns, session.head).findLast((turn) => turn.kind === "model" && !failureOf(turn));
  const left = last?.kind === "model" ? last.setup.connection : pasteOnBranch(session)?.setup.connection;
  return left && !isSameEndpoint(left, session.connection) ? left : undefined;
}
