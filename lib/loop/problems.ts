import type { Finding } from "@/lib/rules/finding";
import type { Session } from "@/lib/session/types";
import { conversationOf } from "./conversation";
import type { PlacedCall } from "./next-action";
import type { Runner } from "./runner";
import { judgeCall, judgeResult } from "./verdicts";

export interface Problem {
  finding: Finding;
  placed: PlacedCall;
  /** A `conversation` finding is about the call too, in the light of what came before it. */
  about: "call" | "conversation" | "result";
}

/** Every finding on the visible branch, in its order. */
export async function findProblems(runner: Runner, session: Session): Promise<Problem[]> {
  const { items, calls } = conversationOf(session);
  if (calls.size === 0) return [];
  // Nothing after the last call bears on a call, and that is where a huge result tends to be.
  const upToLastCall = items.slice(0, items.findLastIndex(({ kind }) => kind === "call") + 1);
  const inContext = new Map<number, Finding[]>();
  for (const finding of await runner.check("conversation", upToLastCall)) {
    inContext.set(finding.item, [...(inContext.get(finding.item) ?? []), finding]);
  }
  const perCall = [...calls].map(async ([position, placed]) => {
    const { result, call } = placed;
    const place = (about: Problem["about"], findings: Finding[] = []): Problem[] =>
      findings.map((finding) => ({ finding, placed, about }));
    const { findings } = await judgeCall(runner, session, placed, result);
    const isByHand = placed.turn.kind === "written";
    // A hint adds nothing about a value that a person wrote, or that is already known to be at fault.
    const isNews = ({ severity, path }: Finding): boolean =>
      severity !== "hint" || !(isByHand || findings.some((other) => String(other.path) === String(path)));
    return [
      ...place("call", findings),
      ...place("conversation", inContext.get(position)?.filter(isNews)),
      ...place("result", result && (await judgeResult(runner, session, result, call.name)).findings),
    ];
  });
  return (await Promise.all(perCall)).flat();
}
