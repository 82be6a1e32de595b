import { field, rootOf, stringIn } from "@/lib/wire/transcript/message";
import { setTo } from "../../edits";
import type { Report } from "../../rule";
import { quoted } from "../../sentences";
import { goesTo } from "./destination";
import { idPath } from "./edits";
import { anthropic, chat, gemini, responses } from "./examples";
import { idRewriter } from "./ids";
import { callName, oncePerCause } from "./reports";
import { OFFICIAL_TYPES } from "./sources";
import type { CallRecord, HistoryRule, HistorySubject } from "./subject";

export const missingId: HistoryRule = {
  id: "history/missing-id",
  severity: "error",
  explanation:
    "A result is tied to its call by an id, which some servers leave out or send empty, and some clients drop or put in the wrong field. Make one up where none came, and use it on both sides.",
  appliesTo: "every format but Gemini's",
  source: OFFICIAL_TYPES,
  examples: {
    passing: [
      gemini.request(gemini.model(gemini.call("sun")), gemini.user(gemini.result("sun"))),
      chat.request(
        { role: "assistant", function_call: { name: "sun", arguments: "{}" } },
        { role: "function", name: "sun", content: "Up." },
      ),
    ],
    failing: [
      chat.request(chat.calls("call_1"), chat.result()),
      chat.request(chat.calls("", ""), chat.result(""), chat.result("")),
      responses.request(responses.call(undefined, "call_1"), responses.result("call_1")),
      anthropic.request(anthropic.model(anthropic.call()), anthropic.user(anthropic.result())),
    ],
  },
  find(subject) {
    const { wire, calls, isTranslated } = subject;
    if (wire === "gemini" || (isTranslated && goesTo("google", subject) !== "no")) return [];
    const rewrite = idRewriter(subject);
    const reports = calls
      .filter((call) => needsId(call, subject))
      .flatMap((call): Report[] => {
        const side = call.part.id ? call.result : call;
        if (!side || side.part.id) return [];
        const path = idPath(side, wire);
        const known = call.part.id || call.result?.part.id;
        const name = isTranslated ? "id" : quoted(String(path.at(-1)));
        const owner = side === call ? "The call to" : "The result of";
        return [
          {
            path: side.part.path,
            // A trace may leave out ids that the request had.
            severity: isTranslated ? "warning" : "error",
            message: `${owner} ${callName(call)} has no ${name}. A call and its result need the same id.`,
            fix: { title: "Give both sides an id", edits: known ? [setTo(path, known)] : rewrite(call) },
          },
        ];
      });
    return oncePerCause(reports);
  },
};

function needsId(call: CallRecord, subject: HistorySubject): boolean {
  const isLegacy = call.part.path.at(-1) === "function_call" || stringIn(call.result?.entry, "role") === "function";
  const isForeign = call.entry.foreignWire ?? call.result?.entry.foreignWire;
  return !isLegacy && !isForeign && !isOllamasOwn(call, subject);
}

/** Ollama's own API looks like Chat, but has no ids, no `type`, and arguments as an object. */
export function isOllamasOwn({ part, result }: CallRecord, { target, transcript }: HistorySubject): boolean {
  const hasItsFields =
    field(rootOf(transcript.body), "options", "keep_alive", "think") ?? result?.part.source.at("tool_name");
  return !field(part, "type") && (target.provider === "ollama" || hasItsFields !== undefined);
}
