import { nextAction } from "@/lib/loop/next-action";
import { addTurn, branchTo } from "@/lib/session/tree";
import type { ModelTurn, Session } from "@/lib/session/types";
import type { Note } from "../kinds";

const PLACEHOLDER_MESSAGE = "What can you do with your tools?";

/** The session cut after the last user message of the selected request, so that a program makes the calls itself. */
export function startOfLoop(session: Session, turn: ModelTurn | undefined, note: Note): Session {
  const withMessage = (parent: number | null, text: string): Session =>
    addTurn(session, parent, { kind: "user", text });
  const { message } = session.drafts;
  const takesMessage = ["start", "done"].includes(nextAction(session).kind);
  if (!turn && takesMessage && message.trim()) return withMessage(session.head, message);

  const branch = branchTo(session.turns, turn ? turn.parent : session.head);
  const asked = branch.findLast((earlier) => earlier.kind === "user" && earlier.role === undefined);
  if (asked) return { ...session, head: asked.id };
  note("There is no message of the user's yet, so the program starts with a placeholder.");
  return withMessage(null, PLACEHOLDER_MESSAGE);
}
