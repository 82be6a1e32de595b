import { canonicalText } from "@/lib/json/canonical";
import { asCode } from "@/lib/schema/wording";
import type { Finding } from "../finding";
import { applyRules } from "../rule";
import type { ConversationItem } from "../verdict";
import { reportsFailure } from "./reports-failure";
import type { ConversationRule } from "./subject";

/** One retry is the normal answer to a passing failure. */
const FAILURES_BEFORE_A_LOOP = 2;

/** What has come of one tool with one set of arguments. */
interface Attempts {
  failures: number;
  failedInTurn: number;
  lastSuccess?: string;
}

/** `results` answer the same call, made once for each and then once more. */
function retries(...results: string[]): ConversationItem[] {
  const call: ConversationItem = { kind: "call", name: "open_log", argumentsText: "{}" };
  const answered = results.flatMap((text, turn): ConversationItem[] => [
    call,
    { kind: "result", call: 2 * turn, text, isError: false },
  ]);
  return [...answered, call];
}

export const repeatedCall: ConversationRule = {
  id: "history/repeated-call",
  severity: "warning",
  explanation:
    "A model repeats a call that has failed twice when the error does not tell it what else to do. Make the error say what to change or which tool to try, and cap repeats in your loop. One retry, polling, and trying again after a user's message or another call's new result do not count.",
  examples: {
    passing: [retries("Error: timed out"), retries('{"done":"10%"}', '{"done":"60%"}', '{"done":"90%"}')],
    failing: [retries("Error: not found", "Error: not found"), retries('{"error":"busy"}', '{"error":"busy"}')],
  },
  find(items) {
    const reports: { item: number; message: string }[] = [];
    const known = new Map<string, Attempts>();
    const made = new Map<number, { attempts: Attempts; turn: number }>();
    let turn = 0;
    let lastTurnWithNews = 0;
    for (const [position, item] of items.entries()) {
      if (item.kind !== "result" && items[position - 1]?.kind === "result") turn++;
      if (item.kind === "user") known.clear();
      if (item.kind === "call") {
        const key = JSON.stringify(item.name) + canonicalText(item.argumentsText.trim() || "{}");
        const attempts = known.get(key) ?? { failures: 0, failedInTurn: -1 };
        // Another call has since done or learnt something, as when tests are run again after an edit.
        if (lastTurnWithNews > attempts.failedInTurn) attempts.failures = 0;
        if (attempts.failures >= FAILURES_BEFORE_A_LOOP) {
          reports.push({ item: position, message: loopMessage(item.name, attempts.failures) });
        }
        known.set(key, attempts);
        made.set(position, { attempts, turn });
      }
      const call = item.kind === "result" ? made.get(item.call) : undefined;
      if (item.kind !== "result" || !call) continue;
      const { attempts } = call;
      if (item.isError || reportsFailure(item.text)) {
        if (attempts.failedInTurn !== call.turn) attempts.failures++;
        attempts.failedInTurn = call.turn;
      } else {
        if (item.text !== attempts.lastSuccess) lastTurnWithNews = call.turn;
        attempts.failures = 0;
        attempts.lastSuccess = item.text;
      }
    }
    return reports;
  },
};

function loopMessage(name: string, failures: number): string {
  return `The model is repeating a failing call: ${asCode(name)} has already failed ${failures} times with the same arguments. Make the error say what to do instead.`;
}

/** The finding for the call at `position`, if it has one. It runs no patterns and no validator. */
export function repeatedFailure(items: ConversationItem[], position: number): Finding | undefined {
  const start = items.findLastIndex(({ kind }, at) => at < position && kind === "user") + 1;
  const sinceUser = items
    .slice(start, position + 1)
    .map((item) => (item.kind === "result" ? { ...item, call: item.call - start } : item));
  const last = applyRules([repeatedCall], sinceUser).at(-1);
  if (last?.item !== position - start) return undefined;
  return { rule: last.rule, severity: last.severity, message: last.message };
}
