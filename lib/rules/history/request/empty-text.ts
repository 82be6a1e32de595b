import { field, itemsOf, type Located, type MessagePart, rootOf, stringIn } from "@/lib/wire/transcript/message";
import type { Report } from "../../rule";
import { onlyAt } from "./destination";
import { removalOf } from "./edits";
import { anthropic, ask, chat, sentWith } from "./examples";
import { oncePerCause } from "./reports";
import { SECOND_HAND } from "./sources";
import type { Entry, HistoryRule, HistorySubject } from "./subject";

const title = "Drop what is empty";
const EMPTY_BLOCK = "This text block is empty, which Anthropic refuses. Leave it out.";

const withEmptyBlock = anthropic.request(
  anthropic.model(anthropic.text(""), anthropic.call("a")),
  anthropic.user(anthropic.result("a")),
);

export const emptyText: HistoryRule = {
  id: "history/empty-text",
  severity: "warning",
  explanation:
    "Anthropic refuses an empty text block or message, although its own responses can hold one, and converters make one from the empty `content` beside a call. Filter them out before sending. Only a last message from the assistant may be empty.",
  appliesTo: "Anthropic",
  source: SECOND_HAND,
  examples: {
    passing: [
      chat.request({ ...chat.calls("a"), content: "" }, chat.result("a")),
      anthropic.request({ role: "assistant", content: "" }),
      anthropic.request(
        anthropic.model(anthropic.text(" "), anthropic.call("a")),
        anthropic.user(anthropic.result("a")),
      ),
      anthropic.request(anthropic.model(anthropic.call("a")), anthropic.user(anthropic.result("a", ""))),
      sentWith({ model: "qwen3" }, withEmptyBlock, "ollama"),
    ],
    failing: [
      withEmptyBlock,
      anthropic.request(anthropic.model(anthropic.text("\n"), anthropic.text("")), ask),
      anthropic.request({ role: "assistant", content: "" }, ask, anthropic.model(), ask),
      anthropic.request(
        anthropic.model(anthropic.call("a")),
        anthropic.user(anthropic.result("a", [anthropic.text("")])),
      ),
      sentWith({ system: [anthropic.text("")] }, anthropic.request()),
    ],
  },
  find(subject) {
    if (subject.wire !== "anthropic") return [];
    return onlyAt("anthropic", subject, () =>
      oncePerCause([...subject.entries.flatMap((entry) => inMessage(entry, subject)), ...inOtherLists(subject)]),
    );
  },
};

const isEmpty = (part: MessagePart): boolean => part.kind === "text" && part.text === "";
const isBlank = (part: MessagePart): boolean => part.kind === "text" && part.text.trim() === "";

function inMessage(entry: Entry, { entries }: HistorySubject): Report[] {
  const content = field(entry, "content");
  if (!content || entry.foreignWire) return [];
  // Beside other content, a block of spaces is accepted.
  const isDropped = entry.parts.every(isBlank) ? isBlank : isEmpty;
  const blanks = entry.parts.filter(isDropped).map((part) => ({ part, entry }));
  if (content.source.type === "array" && blanks[0]) {
    return [{ path: blanks[0].part.path, message: EMPTY_BLOCK, fix: { title, edits: removalOf(blanks) } }];
  }
  const mayBeEmpty = entry.role === "assistant" && entry === entries.at(-1);
  if (mayBeEmpty || blanks.length < entry.parts.length) return [];
  const message = "This message is empty, which Anthropic refuses. Leave it out.";
  return [{ path: content.path, message, fix: { title, edits: [{ op: "remove", path: entry.path }] } }];
}

function inOtherLists({ transcript, results }: HistorySubject): Report[] {
  const lists = [field(rootOf(transcript.body), "system"), ...results.map(({ part }) => field(part, "content"))];
  const isEmptyBlock = (block: Located): boolean =>
    stringIn(block, "type") === "text" && stringIn(block, "text") === "";
  return lists
    .flatMap(itemsOf)
    .filter(isEmptyBlock)
    .map(({ path }) => ({ path, message: EMPTY_BLOCK, fix: { title, edits: [{ op: "remove", path }] } }));
}
