import { ARGUMENTS, itemAdded, responsesStream } from "./examples";
import { OPENAI_CLIENT } from "./sources";
import { type ResponseExample, type ResponseRule, reportOddity, theCall } from "./subject";

const streamedThenClosed = (delta: string): ResponseExample =>
  responsesStream(
    itemAdded(0, "a"),
    { type: "response.function_call_arguments.delta", output_index: 0, delta },
    { type: "response.function_call_arguments.done", output_index: 0, arguments: ARGUMENTS },
  );

export const changedArguments: ResponseRule = {
  id: "stream/changed-arguments",
  severity: "warning",
  explanation:
    "A call's deltas should add up to the arguments in its closing event. Where they do not, what a client gets depends on which it reads. Use the closing event, as is done here.",
  appliesTo: "Responses",
  source: OPENAI_CLIENT,
  examples: {
    passing: [streamedThenClosed('{"query": "cats"}')],
    failing: [streamedThenClosed('{"query":')],
  },
  find: ({ reading }) =>
    reportOddity(
      reading,
      "changed-arguments",
      ({ detail }) =>
        `The deltas of ${theCall(detail)} do not add up to the arguments in its closing event. Use the closing event.`,
    ),
};
