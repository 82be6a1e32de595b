import { parseStrict } from "@/lib/json/source";
import { RawJson } from "@/lib/json/write";
import { WIRE_NAMES } from "@/lib/wire/formats";
import { hasArguments } from "@/lib/wire/transcript/message";
import { setTo } from "../../edits";
import type { Report } from "../../rule";
import { goesTo } from "./destination";
import { anthropic, chat, gemini, responses, sentWith } from "./examples";
import { isOllamasOwn } from "./missing-id";
import { callName, oncePerCause } from "./reports";
import { OFFICIAL_TYPES } from "./sources";
import type { CallRecord, HistoryRule, HistorySubject } from "./subject";

const withObjectArguments = chat.request(
  { role: "assistant", tool_calls: [chat.call("a1b2c3d4e", { city: "Oslo" })] },
  chat.result("a1b2c3d4e"),
);

export const argumentsType: HistoryRule = {
  id: "history/arguments-type",
  severity: "error",
  explanation:
    "OpenAI's formats carry a call's arguments as a string of JSON, and Anthropic's and Gemini's as an object. Code that parses them in place, or converts between formats, sends the other kind back. Mistral takes both.",
  source: OFFICIAL_TYPES,
  examples: {
    passing: [
      sentWith({ model: "mistral-small-latest" }, withObjectArguments, "mistral"),
      sentWith(
        { model: "qwen3" },
        chat.request(
          { role: "assistant", tool_calls: [{ function: { name: "sun", arguments: {} } }] },
          { role: "tool", tool_name: "sun", content: "Up." },
        ),
      ),
    ],
    failing: [
      withObjectArguments,
      responses.request({ ...responses.call("a"), arguments: { city: "Oslo" } }, responses.result("a")),
      anthropic.request(anthropic.model(anthropic.call("a", '{"city":"Oslo"}')), anthropic.user(anthropic.result("a"))),
      anthropic.request(anthropic.model(anthropic.call("a", "")), anthropic.user(anthropic.result("a"))),
      gemini.request(gemini.model(gemini.call("sun", '{"city":"Oslo"}')), gemini.user(gemini.result("sun"))),
    ],
  },
  find: (subject) => oncePerCause(subject.calls.flatMap((call) => reportsOn(call, subject))),
};

function reportsOn(call: CallRecord, subject: HistorySubject): Report[] {
  const { wire } = subject;
  const { argumentsPath: path, source } = call.part;
  const given = source.at(...path.slice(call.part.path.length));
  if (!given || !hasArguments(call.part) || call.entry.foreignWire) return [];
  const fault = `The arguments of ${callName(call)} are a JSON ${given.type}, but ${WIRE_NAMES[wire]} wants`;
  if (wire === "openai-chat" || wire === "openai-responses") {
    if (given.type === "string" || isOllamasOwn(call, subject) || goesTo("mistral", subject) !== "no") return [];
    const fix = { title: "Encode the arguments as a string", edits: [setTo(path, given.compact)] };
    return [{ path, message: `${fault} a string that holds the JSON. Send back the text that the model wrote.`, fix }];
  }
  if (given.type === "object") return [];
  const meant = given.string === undefined ? undefined : parseStrict(given.string.trim() || "{}").source;
  const fix =
    meant?.type === "object"
      ? { title: "Send the arguments as an object", edits: [setTo(path, new RawJson(meant.compact))] }
      : undefined;
  return [{ path, message: `${fault} an object. Parse them before sending them back.`, fix }];
}
