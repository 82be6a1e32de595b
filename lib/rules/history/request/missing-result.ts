import { asArray, asObject } from "@/lib/json/value";
import { shortList } from "@/lib/schema/describe";
import { counted } from "@/lib/schema/wording";
import type { WireId } from "@/lib/session/types";
import { stringIn } from "@/lib/wire/transcript/message";
import type { Fix } from "../../finding";
import { writeMessages } from "./edits";
import { anthropic, ask, chat, gemini, responses } from "./examples";
import { callName } from "./reports";
import { fillSlot, PARTS_FIELDS } from "./result-slot";
import { SECOND_HAND } from "./sources";
import type { CallRecord, HistoryRule, HistorySubject, Turn } from "./subject";

const PLACEHOLDER =
  "Error: this is a placeholder. The real result is missing, and it is not known whether the tool ran.";

const WHERE: Record<WireId, string> = {
  "openai-chat": "a `tool` message straight after the assistant's",
  "openai-responses": "an output item with its `call_id`",
  anthropic: "a `tool_result` block in the very next message",
  gemini: "a `functionResponse` in the very next turn",
};

export const missingResult: HistoryRule = {
  id: "history/missing-result",
  severity: "error",
  explanation:
    "A call was never answered, usually because the run was interrupted, the tool threw, or only the first of several parallel calls was handled. Answer every call, with an error if need be, or drop the call from the history.",
  source: SECOND_HAND,
  examples: {
    passing: [
      chat.request(chat.calls("a", "b"), chat.result("b"), chat.result("a")),
      anthropic.request(anthropic.model({ type: "server_tool_use", id: "s", name: "web_search", input: {} }), ask),
      responses.request({ type: "web_search_call", id: "ws_1" }, ask),
    ],
    failing: [
      chat.request(chat.calls("call_1", "call_2"), chat.result("call_1")),
      chat.request(chat.calls("a"), ask, chat.calls("a2"), chat.result("a2")),
      responses.request(responses.call("a"), responses.call("b"), responses.result("b"), ask),
      responses.request({ type: "item_reference", id: "rs_1" }, responses.call("a"), ask),
      responses.request({ type: "custom_tool_call", call_id: "a", name: "sql", input: "SELECT 1" }),
      anthropic.request(anthropic.model(anthropic.call("a")), ask),
      anthropic.request(
        anthropic.model(anthropic.call("a"), anthropic.call("b")),
        anthropic.user(anthropic.result("a"), anthropic.text("Go on.")),
      ),
      gemini.request(gemini.model(gemini.call("sun"), gemini.call("wind")), gemini.user(gemini.result("wind"))),
      gemini.request(gemini.model(gemini.call("sun"))),
    ],
  },
  find: (subject) =>
    subject.turns.flatMap((turn) => {
      const waiting = turn.calls.filter(({ result }) => !result);
      if (!waiting[0] || turn.isOpaque || mayStillWait(turn, subject)) return [];
      const names = shortList(waiting.map(callName), "and");
      const fault =
        waiting.length === 1 ? `The call to ${names} has no result.` : `The calls to ${names} have no result.`;
      const message = `${fault} ${remedy(turn, waiting, subject)}`;
      return [{ path: waiting[0].part.path, message, fix: placeholders(turn, waiting, subject) }];
    }),
};

function mayStillWait(turn: Turn, { turns, entries, mayEndOnCalls, isCut }: HistorySubject): boolean {
  if (!(mayEndOnCalls || isCut) || turn !== turns.at(-1)) return false;
  const following = entries.slice(turn.end + 1);
  return following.every(({ parts }) => parts.every(({ kind }) => kind === "result"));
}

function remedy({ calls }: Turn, waiting: CallRecord[], { wire, isTranslated }: HistorySubject): string {
  if (isTranslated) return "Answer every call before the conversation goes on, with an error if need be, or drop it.";
  const need = `Every call needs ${WHERE[wire]}, even if it failed or was cancelled.`;
  if (wire !== "gemini") return need;
  return `The turn has ${counted(calls.length, "call")} and ${counted(calls.length - waiting.length, "response")}. ${need}`;
}

function placeholders(turn: Turn, waiting: CallRecord[], subject: HistorySubject): Fix | undefined {
  // No result mends a call that stands in another's message.
  if (turn.calls.some(({ entry }) => entry.role !== "assistant")) return undefined;
  const added = new Map(waiting.map((call) => [call, placeholderFor(call, subject.wire)]));
  if ([...added.values()].includes(undefined)) return undefined;
  return { title: "Add a placeholder error result", edits: fillSlot(turn, added, subject) };
}

function placeholderFor({ part, entry }: CallRecord, wire: WireId): unknown {
  const { id, name } = part;
  const type = stringIn(part, "type");
  if (entry.foreignWire || (!id && (wire !== "gemini" || !name))) return undefined;
  if (wire === "openai-responses" && type !== "function_call") {
    return type === "custom_tool_call" ? { type: `${type}_output`, call_id: id, output: PLACEHOLDER } : undefined;
  }
  const [message] = writeMessages(wire, { kind: "results", results: [{ id, name, text: PLACEHOLDER, isError: true }] });
  const partsField = PARTS_FIELDS[wire];
  return partsField ? asArray(asObject(message)[partsField])[0] : message;
}
