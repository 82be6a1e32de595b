import type { ModelTurn, Session } from "@/lib/session/types";
import { curlCommand } from "./curl";
import type { CodeChoice, ExportedCode, Note } from "./kinds";
import { selectedRequest } from "./selected-request";
import { toolsAlone } from "./tools-alone";

/** With no `turnId`, it is about the next request. Rejects, with a message for the user, if there is nothing to write. */
export async function exportCode(
  session: Session,
  turnId: number | undefined,
  choice: CodeChoice,
): Promise<ExportedCode> {
  const notes = new Set<string>();
  const turn = turnId === undefined ? undefined : (session.turns[turnId] as ModelTurn);
  const code = await write(session, turn, choice, (note) => notes.add(note));
  return { ...code, notes: [...notes] };
}

async function write(
  session: Session,
  turn: ModelTurn | undefined,
  choice: CodeChoice,
  note: Note,
): Promise<Omit<ExportedCode, "notes">> {
  if (choice.kind === "tools") {
    return { text: toolsAlone(session.tools, choice.shape, note), language: "json", fileName: "tools.json" };
  }
  const { request, connection } = await selectedRequest(session, turn, note);
  return { text: curlCommand(request, connection, note), language: "shell", fileName: "request.sh" };
}
