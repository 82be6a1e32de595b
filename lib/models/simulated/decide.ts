import { asCode, listOf } from "@/lib/schema/wording";
import type { HistoryItem, OfferedTool, RequestView } from "@/lib/wire/request-view";
import { answerFrom } from "./answer";
import { isRecord, parseExact } from "./exact-json";
import { todayIn } from "./language/dates";
import { Message } from "./language/message";
import { forcedCalls, type PlannedCall, planCalls } from "./plan";
import { ToolIndex } from "./ranking";

/** The model's turn: text or calls, and a true account of why. */
export interface Decision {
  reasoning: string;
  text: string;
  calls: { name: string; argumentsText: string }[];
}

const INTRODUCTION = "I am a simulation, not a language model";
const MAX_TOOLS_NAMED = 8;
/** How far back, and in how large a text, earlier values are looked for. */
const REMEMBERED_ITEMS = 20;
const MAX_REMEMBERED_LENGTH = 100_000;

export function decide(request: RequestView): Decision {
  const { history, toolChoice, parallelCalls } = request;
  const asked = history.findLastIndex(({ kind }) => kind === "user");
  const since = history.slice(asked + 1);
  const made = since.filter(({ kind }) => kind === "call").length;
  const hasResults = since.some(({ kind }) => kind === "result");
  const tools = request.tools.filter(({ name }) => toolChoice.names?.includes(name) ?? true);

  const mayCall = toolChoice.mode === "required" || (toolChoice.mode === "auto" && !(hasResults && parallelCalls));
  const planned = mayCall ? plan(request, tools, asked) : [];
  // With parallel calls off, the same plan is worked through one call a turn.
  const remaining = parallelCalls ? planned : planned.slice(made, made + 1);
  const calls = remaining.length === 0 && toolChoice.mode === "required" ? planned.slice(-1) : remaining;
  if (calls.length > 0) return { reasoning: explain(calls), text: "", calls };
  if (hasResults) return { reasoning: "The results are in, so I retell them.", text: answerFrom(since), calls: [] };
  return decline(tools, toolChoice.mode === "none");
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

function explain(calls: PlannedCall[]): string {
  const sentences = calls.flatMap(({ why, given, remembered, guessed }) => [
    why,
    given.length > 0 ? `The message gives ${listOf(given.map(asCode), "and")}.` : "",
    remembered.length > 0 ? `I keep ${listOf(remembered.map(asCode), "and")} from earlier.` : "",
    guessed.length > 0
      ? `I found no full value for ${listOf(guessed.map(asCode), "and")}, so I use a placeholder.`
      : "",
  ]);
  if (calls.length > 1) sentences.push(`That makes ${calls.length} calls.`);
  return [...new Set(sentences.filter(Boolean))].join(" ");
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
