import { placedCalls } from "@/lib/loop/next-action";
import { branchTo } from "@/lib/session/tree";
import type { AssistantTurn, ResultTurn, Session } from "@/lib/session/types";

export interface PastResult {
  argumentsText: string;
  result: ResultTurn;
  /** It is in the conversation that the program starts with. */
  isEarlier: boolean;
}

/** What each tool has answered on the visible branch, in order. A denial or a validation error is not its answer. */
export function pastResults({ turns, head }: Session, start: Session): Map<string, PastResult[]> {
  const earlier = new Set(branchTo(start.turns, start.head));
  const byTool = new Map<string, PastResult[]>();
  for (const result of branchTo(turns, head)) {
    if (result.kind !== "result" || result.source === "denial" || result.source === "validation") continue;
    const call = placedCalls(turns[result.call.turn] as AssistantTurn)[result.call.index]?.call;
    if (!call) continue;
    const results = byTool.get(call.name) ?? [];
    results.push({ argumentsText: call.argumentsText.trim() || "{}", result, isEarlier: earlier.has(result) });
    byTool.set(call.name, results);
  }
  return byTool;
}
