import { parseStrict } from "@/lib/json/source";
import { RawJson } from "@/lib/json/write";
import { WIRE_NAMES } from "@/lib/wire/formats";
import { field, isContentPart, itemsOf, type Located, stringIn } from "@/lib/wire/transcript/message";
import { setTo } from "../../edits";
import type { Report } from "../../rule";
import { onlyAt } from "./destination";
import { holderOf } from "./edits";
import { anthropic, chat, gemini, responses } from "./examples";
import { oncePerCause } from "./reports";
import { OFFICIAL_TYPES } from "./sources";
import type { HistoryExample, HistoryRule, HistorySubject, ResultRecord } from "./subject";

const inChat = (content: unknown): HistoryExample => chat.request(chat.calls("a"), chat.result("a", content));
const inGemini = (result: object): HistoryExample =>
  gemini.request(gemini.model(gemini.call("sun")), gemini.user(result));
const inAnthropic = (result: object): HistoryExample =>
  anthropic.request(anthropic.model(anthropic.call("a")), anthropic.user(result));

export const resultType: HistoryRule = {
  id: "history/result-type",
  severity: "error",
  explanation:
    "A tool's return value went into the request as it was. Gemini takes only an object, under the tool's name; the other formats take a string or a list of content parts, which in OpenAI's Chat must be text. Serialise or wrap the value.",
  source: OFFICIAL_TYPES,
  examples: {
    passing: [
      inChat([{ type: "text", text: "Mild." }]),
      inChat(""),
      inAnthropic({ type: "tool_result", tool_use_id: "a" }),
    ],
    failing: [
      inChat({ celsius: 18 }),
      inChat(null),
      inChat([{ type: "flight", gate: 4 }]),
      inChat([{ type: "image_url", image_url: { url: "https://example.com/map.png" } }]),
      responses.request(responses.call("a"), responses.result("a", 18)),
      inAnthropic(anthropic.result("a", ["Mild."])),
      inGemini(gemini.result("sun", "Up.")),
      inGemini(gemini.result("sun", '{"up":true}')),
      inGemini(gemini.result("sun", [1, 2])),
      inGemini(gemini.result()),
    ],
  },
  find(subject) {
    const own = subject.results.filter(({ entry }) => !entry.foreignWire);
    if (subject.wire === "gemini")
      return oncePerCause(own.flatMap((result) => [...notAnObject(result), ...nameless(result)]));
    const media = subject.wire === "openai-chat" ? onlyAt("openai", subject, () => own.flatMap(mediaInChat)) : [];
    return oncePerCause([...own.flatMap((result) => notText(result, subject)), ...media]);
  },
};

function notText({ part }: ResultRecord, { wire, isCut }: HistorySubject): Report[] {
  const name = wire === "openai-responses" ? "output" : "content";
  const path = [...part.path, name];
  const value = field(part, name);
  const title = "Send the result as a string";
  if (!value) {
    const isOptional = wire === "anthropic" || stringIn(part, "role") === "function";
    if (isOptional || (isCut && part.source.at(name))) return [];
    const message = `This result has no \`${name}\`, which ${WIRE_NAMES[wire]} requires. Send a string, even if the tool returned nothing.`;
    return [{ path: part.path, message, fix: { title, edits: [setTo(path, "")] } }];
  }
  if (value.source.type === "string" || isPartList(value) || stringIn(part, "type") === "computer_call_output")
    return [];
  const message = `This result's \`${name}\` is a JSON ${value.source.type}, but ${WIRE_NAMES[wire]} wants a string or a list of content parts. Serialise it.`;
  return [{ path, message, fix: { title, edits: [setTo(path, value.source.compact)] } }];
}

const isPartList = (value: Located): boolean =>
  value.source.type === "array" && itemsOf(value).every((item) => item.source.type === "null" || isContentPart(item));

function mediaInChat({ part }: ResultRecord): Report[] {
  const media = itemsOf(field(part, "content")).find(
    (item) => isContentPart(item) && stringIn(item, "type") !== "text",
  );
  if (!media) return [];
  return [
    {
      path: media.path,
      message: "A `tool` message holds only text. Send an image or a file in a user message after the results.",
    },
  ];
}

function notAnObject({ part }: ResultRecord): Report[] {
  const response = field(holderOf(part, "gemini"), "response");
  if (!response || response.source.type === "object") return [];
  const { path, source } = response;
  const encoded = parseStrict(source.string ?? "").source;
  const object = encoded?.type === "object" ? new RawJson(encoded.compact) : { output: new RawJson(source.compact) };
  const message = `This result's \`response\` is a JSON ${source.type}, but Gemini wants an object. Wrap it, as in \`{"output": …}\`.`;
  return [{ path, message, fix: { title: "Send the result as an object", edits: [setTo(path, object)] } }];
}

function nameless({ part, call }: ResultRecord): Report[] {
  if (part.name || !call) return [];
  const { path } = holderOf(part, "gemini");
  const fix = { title: "Add the tool's name", edits: [setTo([...path, "name"], call.part.name)] };
  return [
    {
      path,
      message: "This result has no `name`, which Gemini requires. Give it the name of the tool that was called.",
      fix: call.part.name ? fix : undefined,
    },
  ];
}
