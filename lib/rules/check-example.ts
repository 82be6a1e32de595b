import { type CallExample, EXAMPLE_TOOL } from "./arguments/subject";
import { checkCall } from "./check-call";
import type { Verdict } from "./verdict";

/** The strict verdict on one of a call rule's examples. */
export function checkExample(example: CallExample): Verdict {
  const name = typeof example === "string" ? EXAMPLE_TOOL.name : example.name;
  const argumentsText = typeof example === "string" ? example : "{}";
  return checkCall({
    call: { kind: "call", name, argumentsText },
    tool: name === EXAMPLE_TOOL.name ? EXAMPLE_TOOL : undefined,
    offeredNames: [EXAMPLE_TOOL.name],
    coerces: false,
  });
}
