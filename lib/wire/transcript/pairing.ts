import type { CallPart, Message, ResultPart } from "./message";

/**
 * The call that each result answers, wherever it stands: the earliest unanswered one with its id in the latest turn that
 * has one. Without ids, names and then order decide, within the model's last turn. An orphan has no entry.
 */
export function pairResults(messages: Message[]): Map<ResultPart, CallPart> {
  const pairs = new Map<ResultPart, CallPart>();
  const byId = new Map<string, { turn: number; calls: CallPart[] }>();
  let unanswered = new Set<CallPart>();
  let turn = 0;
  messages.forEach(({ role, parts }, position) => {
    const opensTurn = role === "assistant" && messages[position - 1]?.role !== "assistant";
    if (opensTurn) [turn, unanswered] = [turn + 1, new Set()];
    for (const part of parts) {
      if (part.kind === "call" && !part.providerExecuted) {
        unanswered.add(part);
        const sameId = part.id ? byId.get(part.id) : undefined;
        if (sameId?.turn === turn) sameId.calls.push(part);
        else if (part.id) byId.set(part.id, { turn, calls: [part] });
      }
      if (part.kind !== "result") continue;
      const call = (part.id && byId.get(part.id)?.calls.shift()) || withoutId(part, unanswered, byId);
      if (!call) continue;
      pairs.set(part, call);
      unanswered.delete(call);
    }
  });
  return pairs;
}

function withoutId(
  result: ResultPart,
  unanswered: Set<CallPart>,
  byId: Map<string, { calls: CallPart[] }>,
): CallPart | undefined {
  for (const call of unanswered) {
    if ((call.id && result.id) || (result.name && result.name !== call.name)) continue;
    const waiting = byId.get(call.id ?? "")?.calls;
    waiting?.splice(waiting.indexOf(call), 1);
    return call;
  }
  return undefined;
}
