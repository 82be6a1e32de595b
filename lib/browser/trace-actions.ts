import { type ValuePlace, valueAtPath } from "@/lib/json/place";
import type { JsonPath } from "@/lib/json/source";
import { type PlacedCall, placedCalls } from "@/lib/loop/next-action";
import type { Problem } from "@/lib/loop/problems";
import { toolNamed } from "@/lib/loop/results";
import { isAssistant } from "@/lib/session/tree";
import type { AssistantTurn } from "@/lib/session/types";
import { keyedParts, type PartKey } from "@/lib/wire/replay";
import { readingOf } from "@/lib/wire/turn-reading";
import { pause, selectFrame } from "./replay-store";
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

export function showProblem({ turn: id, index, finding: { path, frame }, about, span, tool }: Problem): void {
  const toolId = tool === undefined ? undefined : toolNamed(currentSession().tools, tool)?.id;
  if (toolId !== undefined) useView.setState({ toolId, toolTab: "definition" });
  const turn = currentSession().turns[id ?? -1];
  useSelection.setState({ selection: undefined });
  if (turn) showTurn(turn.id, index);
  const call = turn && isAssistant(turn) && about !== "result" ? placedCalls(turn)[index ?? -1] : undefined;
  if (call && path) traceValue(call, path);
  const showsFrame = turn?.kind === "model" && frame !== undefined && about === "turn" && !path;
  if (showsFrame) {
    useView.setState({ wireTab: "response", responseView: "frames" });
    selectFrame(turn, frame);
  }
  const isTraced = showsFrame || (call && path && turn?.kind === "model");
  useView.setState({ pasteMark: span, ...(span && !isTraced && { wireTab: "paste" }) });
  if (span && !turn) useView.setState({ pane: "wire" });
}

function traceValue({ turn, call }: PlacedCall, path: JsonPath): void {
  const [part = ""] = [...keyedParts(readingOf(turn).parts)].find(([, other]) => other === call) ?? [];
  // A value that is missing has no characters, but it has its place in the schema.
  traceArgument(turn, part, call.name, valueAtPath(call.argumentsText, path) ?? { path, start: 0, end: 0 });
}
