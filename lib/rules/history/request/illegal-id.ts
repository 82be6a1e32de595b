import type { Report } from "../../rule";
import { onlyAt } from "./destination";
import { anthropic, chat, sentWith } from "./examples";
import { refusedIds } from "./ids";
import { SECOND_HAND } from "./sources";
import type { HistoryRule, HistorySubject } from "./subject";

const withId = (id: string): ReturnType<typeof chat.request> => chat.request(chat.calls(id), chat.result(id));

export const illegalId: HistoryRule = {
  id: "history/illegal-id",
  severity: "warning",
  explanation:
    "An id that one provider wrote may be refused by the next: Anthropic takes only letters, digits, `_` and `-`, and Mistral exactly nine letters or digits. Rewrite ids when you switch, the same way on the call and on its result.",
  appliesTo: "Anthropic and Mistral",
  source: SECOND_HAND,
  examples: {
    passing: [
      withId("functions.weather:0"),
      sentWith({ model: "mistral-small-latest" }, withId("wyF3fgjhN"), "mistral"),
      sentWith({ model: "mistral-small" }, withId("call_1"), "ollama"),
      sentWith({ model: "kimi-k2" }, anthropic.request(...anthropic.step("functions.weather:0"))),
    ],
    failing: [
      anthropic.request(...anthropic.step("functions.weather:0")),
      sentWith({ model: "mistral-small-latest" }, withId("call_1"), "mistral"),
    ],
  },
  find: (subject) => [
    ...onlyAt("anthropic", subject, () => forAnthropic(subject)),
    ...onlyAt("mistral", subject, () => forMistral(subject)),
  ],
};

const forAnthropic = (subject: HistorySubject): Report[] =>
  refusedIds(subject, (id) =>
    /^[\w-]+$/.test(id)
      ? undefined
      : "has characters that Anthropic refuses: it takes only letters, digits, `_` and `-`",
  );

function forMistral(subject: HistorySubject): Report[] {
  // The GLM models that Mistral hosts write longer ids themselves.
  if (/glm/i.test(subject.target.model ?? "")) return [];
  return refusedIds(subject, (id) =>
    /^[a-z\d]{9}$/i.test(id) ? undefined : "is not the nine letters or digits that Mistral requires",
  );
}
