import { stringIn } from "@/lib/wire/transcript/message";
import { nearestName } from "../../nearest-name";
import type { CallRecord, Ledger, ResultRecord, Turn } from "./subject";

/** Each stray result is compared with this many waiting calls at most, which keeps the time linear. */
const MOST_CANDIDATES = 32;
const SHORTEST_SHARED_ID = 8;

/** What a result names its call by. */
export const labelOf = ({ part }: CallRecord | ResultRecord): string => part.id || (part.name ?? "");

/** Settles the standing of results that answer no call. Each comes with the model's latest turn before it. */
export function explainStrays(strays: Map<ResultRecord, Turn | undefined>, { calls, results }: Ledger): void {
  const waitingById = new Map(
    calls.filter(({ part, result }) => part.id && !result).map((call) => [call.part.id, call]),
  );
  const firstAnswers = new Map<string, ResultRecord>();
  const leftByTurn = new Map<Turn, ResultRecord[]>();

  for (const result of results) {
    if (result.call) firstAnswers.set(labelOf(result), result);
    if (!strays.has(result)) continue;
    const turn = strays.get(result);
    const first = firstAnswers.get(labelOf(result));
    const later = waitingById.get(result.part.id);
    if (first && stringIn(first.part, "status") === "running") {
      result.standing = "excused";
      firstAnswers.set(labelOf(result), { ...result, call: first.call });
      continue;
    }
    if (first && (result.part.id || (first.call?.turn === turn && !turn?.isOpaque))) {
      [result.call, result.standing] = [first.call, "repeated"];
    } else if (later && !later.result) {
      assign(result, later, later.entry.position >= result.entry.position ? "early" : "paired");
      continue;
    }
    if (!turn) continue;
    const left = leftByTurn.get(turn) ?? [];
    left.push(result);
    leftByTurn.set(turn, left);
  }
  for (const [turn, left] of leftByTurn) matchMislabelled(turn, left);
}

function assign(result: ResultRecord, call: CallRecord, standing: ResultRecord["standing"]): void {
  [result.call, result.standing, call.result] = [call, standing, result];
}

function matchMislabelled(turn: Turn, strays: ResultRecord[]): void {
  const waiting = turn.calls.filter(({ result }) => !result).slice(0, MOST_CANDIDATES);
  const stillWaiting = (): CallRecord[] => waiting.filter(({ result }) => !result);
  for (const result of strays) {
    const meant = result.standing === "repeated" ? undefined : nearestCall(result, stillWaiting());
    if (meant) assign(result, meant, "mislabelled");
  }
  // One call short and one result over is one fault, unless the result is a mere copy or stands elsewhere.
  const [call, ...otherCalls] = stillWaiting();
  const [result, ...otherResults] = strays.filter(({ standing }) => standing === "orphan" || standing === "repeated");
  if (!call || !result || otherCalls.length + otherResults.length > 0) return;
  const isCopy = result.call?.result?.part.text === result.part.text;
  const isBeside = result.entry.position <= turn.end + turn.calls.length;
  if (isBeside && !isCopy) assign(result, call, "mislabelled");
}

function nearestCall(result: ResultRecord, calls: CallRecord[]): CallRecord | undefined {
  const written = labelOf(result);
  const labels = calls.map((call) => (result.part.id ? labelOf(call) : call.part.name));
  const overlaps = (label: string): boolean =>
    Math.min(label.length, written.length) >= SHORTEST_SHARED_ID &&
    (label.includes(written) || written.includes(label));
  return (
    calls.find(({ part }) => stringIn(part, "id") === written) ??
    calls[labels.findIndex(overlaps)] ??
    calls[labels.indexOf(nearestName(written, labels) as string)]
  );
}
