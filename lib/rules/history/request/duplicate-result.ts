import { removalOf } from "./edits";
import { anthropic, chat, gemini, responses } from "./examples";
import { callName } from "./reports";
import { SECOND_HAND } from "./sources";
import type { HistoryRule } from "./subject";

const running = { ...anthropic.result("a"), status: "running" };
const waited = anthropic.model(anthropic.text("Waiting."));

export const duplicateResult: HistoryRule = {
  id: "history/duplicate-result",
  severity: "error",
  explanation:
    "A call was answered twice, usually because a retry or a resumed run appended its result again. Keep one. Only Anthropic's `running` results may be followed by more.",
  source: SECOND_HAND,
  examples: {
    passing: [
      anthropic.request(
        anthropic.model(anthropic.call("a")),
        anthropic.user(running),
        waited,
        anthropic.user(running),
        waited,
        anthropic.user(anthropic.result("a")),
      ),
    ],
    failing: [
      chat.request(chat.calls("call_1"), chat.result("call_1"), chat.result("call_1")),
      responses.request(responses.call("a"), responses.result("a"), responses.result("a", "Cold.")),
      anthropic.request(
        ...anthropic.step("a"),
        waited,
        anthropic.user(anthropic.result("a"), anthropic.text("Go on.")),
      ),
      gemini.request(gemini.model(gemini.call("sun")), gemini.user(gemini.result("sun"), gemini.result("sun"))),
    ],
  },
  find: ({ results }) =>
    results.flatMap((result) => {
      if (result.standing !== "repeated" || !result.call) return [];
      const message = `The call to ${callName(result.call)} already has a result. Send one result for each call.`;
      return [{ path: result.part.path, message, fix: { title: "Drop the later result", edits: removalOf([result]) } }];
    }),
};
