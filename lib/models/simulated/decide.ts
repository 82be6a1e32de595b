import { asCode, listOf } from "@/lib/schema/wording";
import type { HistoryItem, OfferedTool, RequestView } from "@/lib/wire/request-view";
import { answerFrom } from "./answer";
import type { Attempt, WrittenCall } from "./attempt";
import { isRecord, parseExact } from "./exact-json";
import { roundsIn } from "./exchanges";
import type { FaultOrder } from "./faults/commit";
import { firstAttempts } from "./first-attempts";
import { todayIn } from "./language/dates";
import { Message } from "./language/message";
import { forcedCalls, type PlannedCall, planCalls } from "./plan";
import { ToolIndex } from "./ranking";
import { replay } from "./replay";

/** The model's turn: text, calls, and a true account of why. */
export interface Decision {
  reasoning: string;
  text: string;
  calls: WrittenCall[];
  /** The text ends as if at the token limit. */
  cutOff?: boolean;
}

const INTRODUCTION = "I am a simulation, not a language model";
const MAX_TOOLS_NAMED = 8;
/** How far back, and in how large a text, earlier values are looked for. */
const REMEMBERED_ITEMS = 20;
const MAX_REMEMBERED_LENGTH = 100_000;

export function decide(request: RequestView, order?: FaultOrder): Decision {
  const { history, toolChoice, parallelCalls } = request;
  const asked = history.findLastIndex(({ kind }) => kind === "user");
  const rounds = roundsIn(history.slice(asked + 1));
  const tools = request.tools.filter(({ name }) => toolChoice.names?.includes(name) ?? true);
  const mayCall = toolChoice.mode !== "none";

  const planned = mayCall ? firstAttempts(plan(request, tools, asked), request, order) : [];
  const { retries, settled, begun } = replay(rounds, planned, { tools, repeats: order?.id === "repeated-call" });
  const allowed = retries.filter(({ next }) => mayCall && (toolChoice.names?.includes(meantName(next)) ?? true));
  const attempts = allowed.length > 0 ? allowed.map(({ next }) => next) : unmade(planned, begun, request);
  if (attempts.length > 0) return calling(parallelCalls ? attempts : attempts.slice(0, 1));
  if (rounds.length === 0) return decline(tools, !mayCall);
  const text = answerFrom([...settled, ...retries.map(({ after }) => after)]);
  return { reasoning: "The results are in, so I retell them.", text, calls: [] };
}

const meantName = ({ call, fault }: Attempt): string => (fault?.corrected ?? call).name;

/** With parallel calls off, the same plan is worked through one call a turn. */
function unmade(planned: Attempt[], begun: number, { parallelCalls, toolChoice }: RequestView): Attempt[] {
  const isRequired = toolChoice.mode === "required";
  if (parallelCalls) return begun === 0 || isRequired ? planned : [];
  return begun >= planned.length && isRequired ? planned.slice(-1) : planned.slice(begun);
}

function calling(attempts: Attempt[]): Decision {
  const once = (sentences: (string | undefined)[]): string => [...new Set(sentences.filter(Boolean))].join(" ");
  const count = attempts.length > 1 ? `That makes ${attempts.length} calls.` : "";
  return {
    reasoning: once([...attempts.flatMap(({ reasons }) => reasons), count]),
    text: once(attempts.map(({ remark }) => remark)),
    calls: attempts.map(({ call }) => call),
  };
}

function plan({ history, system, toolChoice }: RequestView, tools: OfferedTool[], asked: number): PlannedCall[] {
  const question = history[asked];
  const message = new Message(question?.kind === "user" ? question.text : "");
  const earlier = history.slice(0, Math.max(0, asked));
  const context = { today: todayIn(system), known: valuesIn(earlier.slice(-REMEMBERED_ITEMS)) };
  const index = new ToolIndex(tools);
  const calls = planCalls(
    message,
    index,
    context,
    earlier.findLast((item) => item.kind === "call"),
  );
  return calls.length === 0 && toolChoice.mode === "required" ? forcedCalls(message, index, context) : calls;
}

/** The top-level fields of calls and results; the latest of a name counts. */
function valuesIn(items: HistoryItem[]): Map<string, unknown> {
  const texts = items.flatMap((item) => {
    if (item.kind === "call") return [item.argumentsText];
    return item.kind === "result" && item.text.length <= MAX_REMEMBERED_LENGTH ? [item.text] : [];
  });
  return new Map(
    texts
      .map(parseExact)
      .filter(isRecord)
      .flatMap((record) => Object.entries(record)),
  );
}

function decline(tools: OfferedTool[], isForbidden: boolean): Decision {
  const say = (reasoning: string, text: string): Decision => ({
    reasoning,
    text: `${INTRODUCTION}, ${text}`,
    calls: [],
  });
  if (tools.length === 0)
    return say("There are no tools to call.", "and I have no tools. Add one and ask for what it does.");
  const offer = `I have ${listOf(
    tools.map(({ name }) => asCode(name)),
    "and",
    MAX_TOOLS_NAMED,
  )}.`;
  if (isForbidden)
    return say("The tool choice forbids calls.", `and with the tool choice at “none” I cannot call a tool. ${offer}`);
  return say(
    "No tool matches the message well enough to call.",
    `and none of my tools fits that message. ${offer} Try words from a tool's name or description.`,
  );
}
