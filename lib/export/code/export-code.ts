import type { ModelTurn, Session } from "@/lib/session/types";
import { writeAiSdk } from "./ai-sdk/program";
import { curlCommand } from "./curl";
import type { CodeChoice, ExportedCode, Note, ProgramKind } from "./kinds";
import { type LoopPlan, planLoop } from "./loop/plan";
import { PYTHON_FILE, writePython } from "./python/program";
import { selectedRequest } from "./selected-request";
import { toolsAlone } from "./tools-alone";
import { TYPESCRIPT_FILE } from "./typescript/frame";
import { writeTypeScript } from "./typescript/program";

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
  const planned = (kind: ProgramKind): Promise<LoopPlan> => planLoop(session, turn, kind, note);
  switch (choice.kind) {
    case "tools":
      return { text: toolsAlone(session.tools, choice.shape, note), language: "json", fileName: "tools.json" };
    case "curl": {
      const { request, connection } = await selectedRequest(session, turn, note);
      return { text: curlCommand(request, connection, note), language: "shell", fileName: "request.sh" };
    }
    case "python":
      return { text: writePython(await planned("python"), note), language: "python", fileName: PYTHON_FILE };
    default: {
      const writeProgram = choice.kind === "ai-sdk" ? writeAiSdk : writeTypeScript;
      return {
        text: writeProgram(await planned(choice.kind), note),
        language: "typescript",
        fileName: TYPESCRIPT_FILE,
      };
    }
  }
}
