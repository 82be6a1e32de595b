import type { CallPart, Message, ResultPart } from "./message";

/**
 * The call that each result answers, wherever it stands: the earliest unanswered one with its id in the latest turn that
 * has one. Without ids, names and then order decide, within the model's last turn. An orphan has no entry.
 */
export function pairResults(messages: Message[]): Map<ResultPart, CallPart> {
  const pairs = new Map<ResultPart, CallPart>();
  const answered = new Set<CallPart>();
  const byId = new Map<string, Queue>();
  let ofTurn = new Map<string, Queue>();

  const enqueue = (key: string, call: CallPart): Queue => {
    const queue = ofTurn.get(key) ?? { calls: [], next: 0 };
    queue.calls.push(call);
    ofTurn.set(key, queue);
    return queue;
  };
  const firstWaiting = (queue: Queue | undefined): CallPart | undefined => {
    while (queue && answered.has(queue.calls[queue.next] as CallPart)) queue.next++;
    return queue?.calls[queue.next];
  };

  messages.forEach(({ role, parts }, position) => {
    if (role === "assistant" && messages[position - 1]?.role !== "assistant") ofTurn = new Map();
    for (const part of parts) {
      if (part.kind === "call" && !part.providerExecuted) {
        if (part.id) byId.set(part.id, enqueue(`id ${part.id}`, part));
        for (const pool of part.id ? ["any"] : ["any", "idless"]) {
          enqueue(`${pool} `, part);
          if (part.name) enqueue(`${pool} ${part.name}`, part);
        }
      }
      if (part.kind !== "result") continue;
      const byName = ofTurn.get(`${part.id ? "idless" : "any"} ${part.name ?? ""}`);
      const call = firstWaiting(byId.get(part.id ?? "")) ?? firstWaiting(byName);
      if (!call) continue;
      pairs.set(part, call);
      answered.add(call);
    }
  });
  return pairs;
}

/** Calls in their order. Those before `next` are answered. */
interface Queue {
  calls: CallPart[];
  next: number;
}
