import { asObject } from "@/lib/json/value";
import { asCode, listOf } from "@/lib/schema/wording";
import type { RequestView } from "@/lib/wire/request-view";
import type { Attempt } from "./attempt";
import { parseExact } from "./exact-json";
import { commit, type FaultOrder } from "./faults/commit";
import type { Intent } from "./faults/mistake";
import { termsOf } from "./language/words";
import type { PlannedCall } from "./plan";
import { shapeOf } from "./schema/shape";

/** The planned calls as they are first written, with the fault if there is one. */
export function firstAttempts(planned: PlannedCall[], request: RequestView, order: FaultOrder | undefined): Attempt[] {
  return planned.map((call, index) => {
    const { name, argumentsText } = call;
    const ordinary = { call: { name, argumentsText }, reasons: reasonsFor(call), number: 1 };
    // A cut ends the turn, so only its last call can have one.
    const isSpared = order?.id === "truncated" && request.parallelCalls && index < planned.length - 1;
    return order && !isSpared ? commit(order, ordinary, intentOf(call, request)) : ordinary;
  });
}

function reasonsFor({ why, given, remembered, guessed }: PlannedCall): string[] {
  const names = (list: string[]): string => listOf(list.map(asCode), "and");
  return [
    why,
    given.length > 0 ? `The message gives ${names(given)}.` : "",
    remembered.length > 0 ? `I keep ${names(remembered)} from earlier.` : "",
    guessed.length > 0 ? `I found no full value for ${names(guessed)}, so I use a placeholder.` : "",
  ];
}

function intentOf({ name, argumentsText }: PlannedCall, { tools, system, history }: RequestView): Intent {
  const messages = history.flatMap((item) => (item.kind === "user" ? [item.text] : []));
  const schema = tools.find((tool) => tool.name === name)?.schema;
  return {
    name,
    values: asObject(parseExact(argumentsText)),
    // The arguments name the branch of a union that they were filled for.
    shape: shapeOf(schema, new Set(termsOf(argumentsText))),
    offeredNames: tools.map((tool) => tool.name),
    said: [system, ...messages].join("\n"),
  };
}
