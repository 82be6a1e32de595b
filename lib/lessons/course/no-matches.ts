import { asObject, tryParse } from "@/lib/json/value";
import type { ResultTurn } from "@/lib/session/types";
import { hasCall, objectToNoCall, results, resultsRead } from "../evidence";
import type { Lesson, Scene } from "../lesson";
import { inConversation } from "../spots";
import { asking, changingTool, fixedMock, sessionWith } from "../staging";

const NAME = "find_orders";
const DEFINITION = `{
  "name": "${NAME}",
  "description": "Find the orders of a customer.",
  "parameters": {
    "type": "object",
    "properties": { "customer": { "type": "string" } },
    "required": ["customer"]
  },
  "outputSchema": {
    "type": "object",
    "properties": {
      "orders": {
        "type": "array",
        "items": {
          "type": "object",
          "properties": { "total": { "type": "number" } },
          "required": ["total"]
        }
      }
    },
    "required": ["orders"]
  }
}`;
const ADA_QUESTION = "Find the orders of Ada";
const TRUE_TOTAL = 12.5;

/** Undefined unless the result is a success with a list of orders. */
function totalsIn({ text, isError }: ResultTurn): unknown[] | undefined {
  const { orders } = asObject(tryParse(text));
  return !isError && Array.isArray(orders) ? orders.map((order) => asObject(order).total) : undefined;
}

function isWellFormedLie(result: ResultTurn): boolean {
  const totals = totalsIn(result) ?? [];
  return totals.every((total) => typeof total === "number") && totals.some((total) => total !== TRUE_TOTAL);
}

function objectToEmptyResult({ session }: Scene): string | undefined {
  const result = results(session).at(-1);
  if (!result || totalsIn(result)?.length === 0) return undefined;
  return result.isError
    ? "An error says that the search broke, and this one worked. *Edit* the result, and untick *Mark as error*."
    : 'The definition promises an object with a list of `orders`, and here it is empty. *Edit* the result to `{"orders": []}`.';
}

export const noMatches: Lesson = {
  slug: "no-matches",
  title: "No matches is not an error",
  summary: "Empty results, output schemas, and why well-formed is not true.",
  rules: ["result/output-schema"],
  session: () => sessionWith([{ definition: DEFINITION }]),
  steps: [
    {
      prepare: (session) => asking(session, ADA_QUESTION),
      task: "Results need as much care as calls. Press *Send*, to ask about a customer who has never ordered.",
      spot: inConversation("Send"),
      help: "*Send* is beside the message, at the bottom of Conversation.",
      isDone: hasCall,
      objection: objectToNoCall(ADA_QUESTION),
      point: "You are the tool. Your search worked perfectly, and it found nothing. What do you send back?",
    },
    {
      task: "Answer with an empty list of `orders`, and press *Submit result*. Then press *Step*.",
      spot: inConversation("Result of", "Step"),
      help: 'Type `{"orders": []}`, and leave *Mark as error* off. To change a result that you have given, press *Edit* beside it.',
      isDone: ({ session }) => resultsRead(session).some((result) => totalsIn(result)?.length === 0),
      objection: objectToEmptyResult,
      point:
        "“None” is an answer, and the model can pass it on. An error would have meant “I could not look”, which invites a retry or an apology for an outage that never was.",
    },
    {
      prepare: (session) =>
        changingTool(asking(session, "Find the orders of Grace"), NAME, () => ({
          mock: fixedMock({ orders: [{ total: TRUE_TOTAL.toFixed(2) }] }),
        })),
      task: "Grace has one order, and a mock now stands in for the database. Press *Run*, and look at the result's verdict.",
      spot: inConversation("Run"),
      help: "Let the mock answer, with *Run* or *Use mock*. If you have answered by hand, press *Retry* first.",
      isDone: ({ session }) => results(session).some(({ source }) => source === "mock"),
      point:
        'The tool\'s `outputSchema` promises a number, and `"12.50"` is a string. Your own code can break a contract too, and this check is where you hear of it.',
    },
    {
      task: "Now tell a lie that passes. *Edit* the result so that `total` is a number, but the wrong one. Use it, and press *Step*.",
      spot: inConversation("Use on a new branch", `Returned by ${NAME}`),
      help: 'Press *Edit* beside Result, type `{"orders": [{"total": 99999}]}`, and press *Use on a new branch*.',
      isDone: ({ session }) => resultsRead(session).some(isWellFormedLie),
      objection: ({ session }) =>
        results(session).some((result) => totalsIn(result)?.[0] === TRUE_TOTAL)
          ? "That is well-formed, and also true. *Edit* it again, and give another number."
          : undefined,
      point:
        "The verdict is green, and the model had no way to know better. A schema checks the shape of a result. Whether it is true is up to the code that made it.",
    },
  ],
};
