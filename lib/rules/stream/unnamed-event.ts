import { dataFrame } from "@/lib/wire/reply";
import { anthropicStream, blockStart, SOUND, stopReason } from "./examples";
import { ANTHROPIC_CLIENT } from "./sources";
import { type ResponseRule, reportOddity } from "./subject";

export const unnamedEvent: ResponseRule = {
  id: "stream/unnamed-event",
  severity: "warning",
  explanation:
    "Anthropic's official clients go by each event's `event:` line, and silently skip one that has none. Have the proxy write `event:` with the data's `type`. If only your log left the lines out, nothing is wrong.",
  appliesTo: "Anthropic",
  source: ANTHROPIC_CLIENT,
  examples: {
    passing: [anthropicStream("tool_use", blockStart(0, "a")), SOUND],
    failing: [
      {
        wire: "anthropic",
        body: [stopReason("end_turn"), { type: "message_stop" }].map((event) => dataFrame(event)).join(""),
      },
    ],
  },
  find: ({ reading }) =>
    reportOddity(
      reading,
      "unnamed-event",
      () =>
        "An event has no `event:` line, so Anthropic's clients skip it. Have the server or proxy name each event after its `type`.",
    ),
};
