import { onlyAt } from "./destination";
import { chat, responses, sentWith } from "./examples";
import { refusedIds } from "./ids";
import { ID_LIMITS } from "./sources";
import type { HistoryExample, HistoryRule } from "./subject";

const LONGEST_IN_CHAT = 40;
const LONGEST_IN_RESPONSES = 64;

const idOf = (length: number): string => "call_".padEnd(length, "0123456789");
const inChat = (id: string): HistoryExample => chat.request(chat.calls(id), chat.result(id));
const inResponses = (id: string): HistoryExample => responses.request(responses.call(id), responses.result(id));

export const overlongId: HistoryRule = {
  id: "history/overlong-id",
  severity: "error",
  explanation:
    "OpenAI takes call ids of up to 64 characters in Responses, and reportedly 40 in Chat, where this is a warning. Ids from other providers, or with a prefix and a UUID, are longer. Replace them on both sides, since cutting them short can make two alike.",
  appliesTo: "OpenAI",
  source: ID_LIMITS,
  examples: {
    passing: [inChat(idOf(40)), inResponses(idOf(64)), sentWith({ model: "qwen3" }, inChat(idOf(41)))],
    failing: [inChat(idOf(41)), inResponses(idOf(65))],
  },
  find: (subject) =>
    onlyAt("openai", subject, () => {
      const isResponses = (subject.isTranslated ? subject.target.wire : subject.wire) === "openai-responses";
      const longest = isResponses ? LONGEST_IN_RESPONSES : LONGEST_IN_CHAT;
      const limit = `OpenAI ${isResponses ? "Responses" : "Chat"} takes at most ${longest}`;
      const reports = refusedIds(subject, ({ length }) =>
        length > longest ? `is too long: it has ${length} characters, and ${limit}` : undefined,
      );
      return reports.map((report) => ({ ...report, severity: isResponses ? "error" : "warning" }));
    }),
};
