import { type Answer, bodyAnswer, deltasAnswer, eventsAnswer, hasFinishReason, isDelta } from "./answers";
import type { Pasted } from "./pasted";
import { type Gathered, hasHistory, type Question, type Records } from "./question";
import { historyFieldOf, typeOf } from "./shapes";
import type { Sighting, ValueSighting } from "./sighting";
import { readStream } from "./streams";
import { langChainRoleOf } from "./translate/langchain";
import { ollamaAnswer } from "./translate/ollama";

type Run = [ValueSighting, ...ValueSighting[]];

/** Joins what was logged piece by piece. */
export function gather(sightings: Sighting[]): (Question | Answer | Records)[] {
  const runs: (Run | Answer)[] = [];
  let mcp: Run | undefined;
  let isFinished = false;
  for (const next of sightings.flatMap((one) => (one.kind === "stream" ? readStream(one) : [one]))) {
    const last = runs.at(-1);
    if (!("value" in next)) runs.push(next);
    else if (next.kind === "mcp" && mcp) mcp.push(next);
    else if (Array.isArray(last) && continues(last, next, isFinished)) last.push(next);
    else {
      const run: Run = [next];
      runs.push(run);
      isFinished = false;
      if (next.kind === "mcp") mcp = run;
    }
    isFinished ||=
      "value" in next && (next.kind === "ollama" ? next.value.isTrue("done") : hasFinishReason(next.value));
  }
  return withToolsJoined(runs.map((run) => (Array.isArray(run) ? readRun(run) : run)));
}

function continues([first]: Run, next: ValueSighting, isFinished: boolean): boolean {
  const isError = next.kind === "error" || next.kind === "error-field";
  if (first.kind === "event" || (first.kind === "response" && first.wire === "gemini")) {
    if (isError) return first.kind === "event" && !isFinished;
    if (next.kind !== first.kind || next.wire !== first.wire) return false;
    if (/^(message_start|response\.created)$/.test(typeOf(next.value))) return false;
    const idOf = ({ value }: ValueSighting): string | undefined => value.string("id", "responseId", "response_id");
    const onlyCounts = next.value.list("choices", "candidates").length === 0;
    return !isFinished || onlyCounts || (idOf(next) !== undefined && idOf(next) === idOf(first));
  }
  if (first.kind === "ollama") return next.kind === "ollama" && !isFinished;
  if (first.kind === "request") return next.kind === "request" && isGraphUpdate(next.value);
  if (first.kind === "message")
    return next.kind === "message" || (next.kind === "response" && next.wire === "anthropic");
  return next.kind === first.kind && ["part", "tool", "otel"].includes(first.kind);
}

/** LangGraph streams what each node added to the messages. */
function isGraphUpdate(state: Pasted): boolean {
  const [opening] = state.list("messages");
  const role = opening && langChainRoleOf(opening);
  return role === "assistant" || role === "tool";
}

function readRun(run: Run): Question | Answer | Records {
  const [first, ...others] = run;
  const { kind, value, facts } = first;
  const values: Records["values"] = [value, ...others.map((one) => one.value)];
  const question = { kind: "question", origin: value, facts } as const;
  const loose = kind === "messages" ? value.items : kind === "message" || kind === "part" ? values : [];
  const isHistory = loose.some((one) => /^(user|tool|system)$/.test(one.string("role") ?? ""));
  if (!isHistory && loose.some(isDelta)) return deltasAnswer(loose, value, facts);
  switch (kind) {
    case "mcp":
    case "otel":
      return { kind, values };
    case "ollama":
      return ollamaAnswer(values, facts);
    case "request": {
      const tools = value.field("tools", "functions");
      const history = listed(value.members.get(historyFieldOf(value) ?? "") ?? value);
      const messages = others.length > 0 ? { items: values.flatMap((state) => state.list("messages")) } : history;
      return { ...question, body: value, messages, tools: tools && listed(tools) };
    }
    case "messages":
      return { ...question, messages: listed(value) };
    case "message":
      return { ...question, messages: { items: values } };
    case "part":
      return { ...question, parts: values };
    case "tools":
      return { ...question, tools: listed(value) };
    case "tool":
      return { ...question, tools: { items: values } };
    default:
      return kind === "event" || others.length > 0 ? eventsAnswer(run) : bodyAnswer(first);
  }
}

const listed = (list: Pasted): Gathered => ({ items: list.items, list });

/** Messages and tools that were printed one after the other make one request. */
function withToolsJoined(pieces: (Question | Answer | Records)[]): (Question | Answer | Records)[] {
  const joined: typeof pieces = [];
  for (const piece of pieces) {
    const last = joined.at(-1);
    const areBare = last?.kind === "question" && piece.kind === "question" && !last.body && !piece.body;
    if (areBare && last.tools && !hasHistory(last) && !piece.tools)
      joined[joined.length - 1] = { ...piece, tools: last.tools };
    else if (areBare && !last.tools && !hasHistory(piece)) last.tools = piece.tools;
    else joined.push(piece);
  }
  return joined;
}
