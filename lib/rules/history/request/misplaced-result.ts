import { RawJson } from "@/lib/json/write";
import { counted } from "@/lib/schema/wording";
import type { Report } from "../../rule";
import { nameOf } from "../../sentences";
import { removalOf } from "./edits";
import { holdsResults } from "./entries";
import { anthropic, ask, chat, gemini, responses } from "./examples";
import { callName } from "./reports";
import { fillSlot, PARTS_FIELDS, slotOf } from "./result-slot";
import { SECOND_HAND } from "./sources";
import type { CallRecord, HistoryRule, HistorySubject, ResultRecord, Turn } from "./subject";

type Answered = CallRecord & { result: ResultRecord };

const twoCalls = anthropic.model(anthropic.call("a"), anthropic.call("b"));

export const misplacedResult: HistoryRule = {
  id: "history/misplaced-result",
  severity: "error",
  explanation:
    "Results must follow their calls at once, and in Anthropic's and Gemini's formats share one message, for Anthropic ahead of any text. A message that arrives while tools run, or a message for each result, breaks this. Hold other messages back until every result is in.",
  appliesTo: "all; in Responses, only a result that precedes its call",
  source: SECOND_HAND,
  examples: {
    passing: [
      anthropic.request(
        twoCalls,
        anthropic.user(anthropic.result("b"), anthropic.result("a"), anthropic.text("Go on.")),
      ),
      responses.request(responses.call("a"), ask, responses.result("a")),
      gemini.request(gemini.model(gemini.call("sun")), gemini.model({ text: "" }), gemini.user(gemini.result("sun"))),
    ],
    failing: [
      chat.request(chat.calls("call_1", "call_2"), chat.result("call_1"), ask, chat.result("call_2")),
      chat.request(chat.calls("a"), chat.calls("b"), chat.result("a"), chat.result("b")),
      chat.request(chat.calls("a"), { role: "assistant", content: "Wait." }, chat.result("a")),
      chat.request(chat.result("a"), chat.calls("a")),
      responses.request(responses.result("a"), responses.call("a")),
      anthropic.request(twoCalls, anthropic.user(anthropic.result("a")), anthropic.user(anthropic.result("b"))),
      anthropic.request(
        twoCalls,
        anthropic.user(anthropic.text("Here."), anthropic.result("a"), anthropic.result("b")),
      ),
      anthropic.request(twoCalls, ask, anthropic.user(anthropic.result("a"), anthropic.result("b"))),
      anthropic.request(anthropic.model(anthropic.call("a"), anthropic.result("a"))),
      gemini.request(
        gemini.model(gemini.call("sun"), gemini.call("wind")),
        gemini.user(gemini.result("wind")),
        gemini.user(gemini.result("sun")),
      ),
      gemini.request(gemini.model(gemini.call("sun")), gemini.model(gemini.result("sun"))),
    ],
  },
  find: (subject) =>
    subject.turns.flatMap((turn) => {
      const calls = misplacedIn(turn, subject);
      if (!calls[0]) return [];
      const moved = new Map(calls.map((call) => [call, new RawJson(call.result.part.source.compact)]));
      const edits = [...fillSlot(turn, moved, subject), ...removalOf(calls.map(({ result }) => result))];
      const fix = { title: "Move the results to follow their calls", edits };
      return [{ path: calls[0].result.part.path, ...cause(calls[0], subject), fix }];
    }),
};

function misplacedIn(turn: Turn, subject: HistorySubject): Answered[] {
  const answered = turn.calls.filter((call): call is Answered => call.result !== undefined);
  if (subject.isTranslated || subject.wire === "openai-responses") {
    return answered.filter(({ result }) => result.standing === "early");
  }
  if (answered.length === 0 || turn.isOpaque || answered.some(({ result }) => result.entry.foreignWire)) return [];
  const inPlace = new Set(slotOf(turn, subject).filled);
  return answered.filter(({ result }) => !inPlace.has(result.part));
}

function cause(call: Answered, subject: HistorySubject): Report {
  const { entries, wire } = subject;
  const { result, turn } = call;
  const itsResult = `The result of ${callName(call)}`;
  if (result.standing === "early")
    return { message: `${itsResult} comes before its call. Append the model's message first.` };
  if (result.entry.role === "assistant") {
    return {
      message: `${itsResult} is in a message of the model's. Results go in the next message, with the role \`user\`.`,
    };
  }
  const { filled, holder, next } = slotOf(turn, subject);
  if (holder === result.entry) {
    return {
      message: `${itsResult} comes after other content in its message. Put every \`tool_result\` block first, before any text.`,
    };
  }
  const following = entries[next];
  if (!PARTS_FIELDS[wire] || !holder || !following || !holdsResults(following)) {
    const between = nameOf((following ?? result.entry).path);
    return {
      message: `${itsResult} is separated from its call by ${between}. Results must follow their calls immediately, with no message between.`,
    };
  }
  const counts = `${counted(turn.calls.length, "call")}, but the next message has ${counted(filled.length, "result")}`;
  return {
    message: `The results are split over several messages: the turn has ${counts}. Merge them into that one message.`,
  };
}
