import { asObject } from "@/lib/json/value";
import type { TextCalling } from "@/lib/session/calling";
import { type HistoryItem, offeredTool, type RequestView, spoken, type ToolChoiceView } from "@/lib/wire/request-view";
import { isToolLine, resultsInText, turnAsText } from "@/lib/wire/text-calls/as-text";
import { PromptedReader } from "@/lib/wire/text-calls/prompted";
import { readIntent } from "@/lib/wire/text-calls/structured";
import { REQUESTS } from "../compose/tool-prompt";
import type { Decision } from "./decide";
import { parseExact } from "./exact-json";

// Like a real model, the simulation learns the tools and the way to call them from its prompt, and from nothing else.

const EXAMPLE_CALL = /^(.*?)\{\s*"name"\s*:.*"arguments"\s*:.*\}(.*)$/;

/** The way of calling that a system prompt shows, in a request without tools. */
export function callingAskedFor({ tools, system }: RequestView): TextCalling | undefined {
  if (tools.length > 0) return undefined;
  const lines = system.split("\n").filter((line) => line.trim() && !isToolLine(line));
  const position = lines.findLastIndex((line) => line.length < 500 && EXAMPLE_CALL.test(line));
  if (position === -1) return lines.some((line) => line.includes('"intent"')) ? { kind: "structured" } : undefined;
  const [, before = "", after = ""] = EXAMPLE_CALL.exec(lines[position] ?? "") ?? [];
  const opener = before.trim().split(/\s/).at(-1) || lines[position - 1]?.trim();
  const closer = after.trim().split(/\s/)[0] || lines[position + 1]?.trim();
  return opener && closer ? { kind: "prompted", opener, closer } : undefined;
}

function toolIn(line: string): RequestView["tools"] {
  const definition = asObject(parseExact(line));
  return offeredTool(definition, definition.parameters);
}

/** The request as it would have been with a tools API. */
export function asNative(request: RequestView, calling: TextCalling): RequestView {
  const lines = request.system.split("\n");
  return {
    ...request,
    system: lines.filter((line) => !isToolLine(line)).join("\n"),
    tools: lines.filter(isToolLine).flatMap(toolIn),
    toolChoice: toolChoiceIn(lines),
    parallelCalls: calling.kind === "prompted" && !lines.includes(REQUESTS.single),
    history: request.history.flatMap((item) => itemsIn(item, calling)),
  };
}

function toolChoiceIn(lines: string[]): ToolChoiceView {
  const name = lines.find((line) => line.startsWith(REQUESTS.named))?.slice(REQUESTS.named.length, -1);
  if (lines.includes(REQUESTS.none)) return { mode: "none" };
  return {
    mode: lines.includes(REQUESTS.required) ? "required" : "auto",
    names: name === undefined ? undefined : [name],
  };
}

function itemsIn(item: HistoryItem, calling: TextCalling): HistoryItem[] {
  if (item.kind === "user") {
    const results = resultsInText(item.text).map(
      ({ name, text, isError }): HistoryItem => ({ kind: "result", name, text, isError }),
    );
    return results.length > 0 ? results : [item];
  }
  if (item.kind !== "assistant") return [item];
  const pieces =
    calling.kind === "prompted"
      ? new PromptedReader(calling.opener, calling.closer).read(item.text, true)
      : readIntent(item.text, true);
  return pieces.flatMap(({ part }) =>
    part.kind === "call"
      ? [{ kind: "call", name: part.name, argumentsText: part.argumentsText }]
      : spoken(false, part.text),
  );
}

/** The decision with its calls written into its text. One that the token limit cuts ends inside its arguments. */
export function asText({ reasoning, text, calls }: Decision, calling: TextCalling): Decision {
  const cutAt = calls.findIndex(({ cutOff }) => cutOff);
  const written = turnAsText(calling, text, cutAt === -1 ? calls : calls.slice(0, cutAt + 1));
  const ending = calling.kind === "prompted" ? `}\n${calling.closer}` : "}";
  return {
    reasoning,
    text: cutAt === -1 ? written : written.slice(0, -ending.length),
    calls: [],
    cutOff: cutAt !== -1,
  };
}
