import type { Message, Question } from "@/lib/import/bfcl/types";
import { indentJson } from "@/lib/json/indent";
import { emptySession } from "@/lib/session/create";
import { addTurn } from "@/lib/session/tree";
import type { Session } from "@/lib/session/types";

export type ModelSetup = Pick<Session, "connection" | "settings">;

/** The cases bring their own tools, and are scored on the model's own choice among them. */
export function modelSetupOf({ connection, settings: { toolChoice, ...settings } }: Session): ModelSetup {
  return { connection, settings };
}

/** The question as a session that waits for the model's turn. */
export function sessionOf({ id, messages, functions }: Question, model?: ModelSetup): Session {
  const instructions = messages.filter(({ role }) => role === "system").map(({ content }) => content);
  const tools = functions.map(({ definition }, id) => ({ id, definition: indentJson(definition), enabled: true }));
  const start = { ...emptySession(), ...model, title: `BFCL ${id}`, system: instructions.join("\n\n"), tools };
  return messages.reduce(withMessage, start);
}

function withMessage(session: Session, { role, content: text }: Message): Session {
  if (role === "system") return session;
  if (role === "user") return addTurn(session, session.head, { kind: "user", text });
  return addTurn(session, session.head, { kind: "written", setup: { tools: [] }, text, calls: [] });
}
