import { asObject } from "@/lib/json/value";
import { toolsOffered } from "@/lib/loop/verdicts";
import { calls, resultsRead, schemaOf } from "../evidence";
import type { Lesson, Scene } from "../lesson";
import { inConversation, inTools } from "../spots";
import { asking, fixedMock, sessionWith, writtenExchange } from "../staging";

const NAME = "convert_currency";
const DEFINITION = `{
  "name": "${NAME}",
  "description": "Convert an amount of money to another currency.",
  "parameters": {
    "type": "object",
    "properties": {
      "amount": { "type": "number" },
      "from": { "enum": ["USD", "EUR"] },
      "to": { "enum": ["USD", "EUR"] },
      "rate": { "type": "number" },
      "round": { "type": "boolean" }
    },
    "required": ["amount", "from", "to"]
  }
}`;
const QUESTION = "Convert 250 from USD to EUR";
const ROUNDED_QUESTION = `${QUESTION}, and round it`;
const ASKED = { amount: 250, from: "USD", to: "EUR" };
const CAVEAT = "A real model will probably not make this mistake when you want it to.";

function hasMendedCall({ session }: Scene): boolean {
  const error = resultsRead(session).find(({ isError }) => isError);
  if (!error) return false;
  return calls(session, NAME).some(({ turn, values }) => turn.id > error.id && typeof values.round !== "string");
}

function hasCallWithoutRate({ session }: Scene): boolean {
  return calls(session, NAME).some(({ turn, values }) => {
    const declared = asObject(schemaOf(toolsOffered(session.texts, turn).get(NAME)).properties);
    return turn.kind === "model" && "amount" in declared && !("rate" in declared) && !("rate" in values);
  });
}

export const wrongArguments: Lesson = {
  slug: "wrong-arguments",
  title: "Wrong arguments",
  summary: "A boolean in quotes, an invented date, and a rate of 0 from nowhere.",
  rules: ["arguments/quoted-boolean", "arguments/undeclared", "arguments/no-source"],
  session: () => sessionWith([{ definition: DEFINITION, mock: fixedMock({ converted: 230 }) }]),
  steps: [
    {
      prepare: (session) => asking(session, ROUNDED_QUESTION, "quoted-boolean"),
      task: "Arguments are predicted, so they can be wrong. In this lesson the simulated model is told to slip as real ones do. Press *Send*, and look at `round`.",
      spot: inConversation("Send"),
      help: "Send the message as it is. The slip is chosen under *Fault to commit*, in the model settings.",
      isDone: ({ session }) => calls(session, NAME).some(({ values }) => typeof values.round === "string"),
      point:
        '`"true"` is a string, and the schema asks for a boolean. Left unchecked it might seem to work, until `"false"` comes along and counts as true as well.',
      onRealModel: {
        caveat: CAVEAT,
        standIn: (session) => writtenExchange(session, ROUNDED_QUESTION, [NAME, { ...ASKED, round: "true" }]),
      },
    },
    {
      task: "Do not run it. Press *Send the error*, and then *Step*.",
      spot: inConversation("Send the error", "Step"),
      help: "*Send the error* is in the call's card. If the call has a result already, press *Retry* for a fresh one.",
      isDone: hasMendedCall,
      objection: ({ session }) =>
        resultsRead(session).some(({ isError }) => !isError)
          ? "That ran the bad call, so the model heard of nothing wrong. Press *Retry* on the turn with the call."
          : undefined,
      point: "The error named the argument and the type, and the next call got it right. That was the easy kind.",
    },
    {
      prepare: (session) =>
        writtenExchange(asking(session, ""), `${QUESTION}, as of 1 March 2024`, [
          NAME,
          { ...ASKED, date: "2024-03-01" },
        ]),
      task: "Here is a call that we wrote by hand. It passes the schema, but one argument is not in the definition. Click that one.",
      spot: inConversation(`Call ${NAME}`),
      help: "Compare the names in the call's card with the `properties` in Tools.",
      isDone: ({ screen }) => screen.traced?.[0] === "date",
      objection: ({ screen }) => screen.traced && "That one is declared: Tools has lit its place. Try another.",
      point:
        "The tool has no `date`. It would use today's rate, and the model would present that as last March's. A schema lets extra names through unless it says `\"additionalProperties\": false`.",
    },
    {
      prepare: (session) => asking(session, QUESTION, "no-source"),
      task: "Now the worst kind. Press *Send*, and check each value against the question.",
      spot: inConversation("Send"),
      help: "Send the message as it is, while the tool still has its `rate`.",
      isDone: ({ session }) => calls(session, NAME).some(({ values }) => values.rate !== undefined),
      point:
        "Nobody gave a rate. There was a slot, so the model filled it. A rate of 0 is declared, has the right type, passes every verdict, and turns 250 dollars into nothing.",
      onRealModel: {
        caveat: CAVEAT,
        standIn: (session) => writtenExchange(session, QUESTION, [NAME, { ...ASKED, rate: 0 }]),
      },
    },
    {
      task: "The rate is something that your code can look up. Delete the `rate` line from the definition, and press *Retry*.",
      spot: inTools("Definition"),
      help: 'In Tools, remove the whole line that begins with `"rate"`. *Retry* is beside Assistant.',
      isDone: hasCallWithoutRate,
      point:
        "With no slot, there was nothing to fill. Check types, refuse names that you did not declare, and never ask a model for what your code knows better.",
    },
  ],
};
