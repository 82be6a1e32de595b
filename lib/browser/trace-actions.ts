import { type ValuePlace, valueAtPath } from "@/lib/json/place";
import type { Problem } from "@/lib/loop/problems";
import { toolNamed } from "@/lib/loop/results";
import type { AssistantTurn } from "@/lib/session/types";
import { keyedParts, type PartKey } from "@/lib/wire/replay";
import { readingOf } from "@/lib/wire/turn-reading";
import { pause } from "./replay-store";
import { useSelection } from "./selection-store";
import { currentSession } from "./session-store";
import { showTurn } from "./show-turn";
import { useView } from "./view-store";

/** Lights up a value's place in its tool's schema, and the frames that it came in. */
export function traceArgument(turn: AssistantTurn, part: PartKey, toolName: string, place: ValuePlace): void {
  pause();
  if (turn.kind === "model") useView.setState({ wireTurn: turn.id, wireTab: "response", responseView: "frames" });
  const tool = toolNamed(currentSession().tools, toolName);
  if (tool) useView.setState({ toolId: tool.id, toolTab: "definition" });
  useSelection.setState({ selection: { kind: "argument", turn: turn.id, part, toolName, ...place } });
}

export function showProblem({ placed: { turn, key, call }, finding: { path }, about }: Problem): void {
  showTurn(turn.id, key.index);
  useSelection.setState({ selection: undefined });
  if (about === "result" || !path) return;
  const [part = ""] = [...keyedParts(readingOf(turn).parts)].find(([, other]) => other === call) ?? [];
  // A value that is missing has no characters, but it has its place in the schema.
  traceArgument(turn, part, call.name, valueAtPath(call.argumentsText, path) ?? { path, start: 0, end: 0 });
}
