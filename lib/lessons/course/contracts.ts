import { asArray, asObject, tryParse } from "@/lib/json/value";
import { toolNamed } from "@/lib/loop/results";
import type { ContractRow, Session } from "@/lib/session/types";
import { calls, definitionOf, schemaOf } from "../evidence";
import type { Lesson, Scene } from "../lesson";
import { inConversation, inTools } from "../spots";
import { asking, changingTool, fixedMock, sessionWith, writtenExchange } from "../staging";

const NAME = "search_docs";
const DEFINITION = `{
  "name": "${NAME}",
  "description": "Search the help centre.",
  "parameters": {
    "type": "object",
    "properties": {
      "query": { "type": "string" },
      "limit": { "type": "integer", "minimum": 1, "maximum": 10 }
    },
    "required": []
  }
}`;
const QUESTION = 'Search the help centre for "refunds", and show a few results';
const PLAIN_ROW: ContractRow = { payload: '{"query": "refunds"}', expected: "accepted" };
const QUOTED_ROW: ContractRow = { payload: '{"query": "refunds", "limit": "3"}', expected: "by-policy" };
const EMPTY_ROW: ContractRow = { payload: "{}", expected: "rejected" };

const isWords = (limit: unknown): boolean => typeof limit === "string" && Number.isNaN(Number(limit));
const rowsOf = ({ tools }: Session): ContractRow[] => toolNamed(tools, NAME)?.contract ?? [];
const requiredIn = (session: Session): unknown[] => asArray(schemaOf(definitionOf(session, NAME)).required);

function withRow(session: Session, row: ContractRow): Session {
  return changingTool(session, NAME, ({ contract = [] }) => ({ contract: [...contract, row] }));
}

function objectToSchema({ session }: Scene): string | undefined {
  if (requiredIn(session).includes("limit"))
    return "Now the first row fails: a search with no `limit` is fine. Require only what the tool cannot do without.";
  if (!rowsOf(session).some(({ payload, expected }) => payload === EMPTY_ROW.payload && expected === "rejected"))
    return "That changed the test, and the tool still accepts an empty call. Change the definition.";
  return undefined;
}

export const contracts: Lesson = {
  slug: "contracts",
  title: "Contracts",
  summary: "Decide what a tool accepts, and learn why declared is not required.",
  rules: [
    "arguments/schema-violation",
    "arguments/quoted-number",
    "arguments/quoted-array",
    "arguments/quoted-object",
    "arguments/null-for-optional",
    "schema/no-required",
    "schema/boolean-required",
    "schema/required-undeclared",
  ],
  session: () =>
    sessionWith([{ definition: DEFINITION, mock: fixedMock({ results: ["Refunds"] }), contract: [PLAIN_ROW] }]),
  view: { toolTab: "contract" },
  steps: [
    {
      prepare: (session) => asking(session, QUESTION, "wrong-type"),
      task: "This tool's `limit` is an integer from 1 to 10, and the user wants “a few”. Press *Send*. The simulated model is told to slip.",
      spot: inConversation("Send"),
      help: "Send the message as it is. The slip is chosen under *Fault to commit*, in the model settings.",
      isDone: ({ session }) => calls(session, NAME).some(({ values }) => isWords(values.limit)),
      point:
        '`"a few"` is good JSON and no integer. To the model, the schema was a piece of advice. It became a rule only when code checked the call against it.',
      onRealModel: {
        caveat: "A real model will probably pick a number.",
        standIn: (session) => writtenExchange(session, QUESTION, [NAME, { query: "refunds", limit: "a few" }]),
      },
    },
    {
      task: "Keep this mistake as a test. Open the ⋯ menu beside the call's verdicts, and choose *Add to the contract*.",
      spot: inConversation("More for this call"),
      help: "The menu is at the top right of the call's card. The new row has to say *Expect rejected*.",
      isDone: ({ session }) =>
        rowsOf(session).some(
          ({ payload, expected }) => expected === "rejected" && isWords(asObject(tryParse(payload)).limit),
        ),
      point:
        "A contract lists what a tool must accept and must reject. Its rows, in Tools, are checked again at every edit, with no model needed.",
    },
    {
      prepare: (session) => withRow(session, QUOTED_ROW),
      task: 'We have added a row with `"3"`, in quotes. It is rejected, though its meaning is plain. On the *Contract* tab, switch from *Strict* to *Coercing*.',
      spot: inTools("Coercing", "Contract"),
      help: "The switch is at the top of the *Contract* tab, in Tools.",
      isDone: ({ session }) => session.settings.validation === "coercing",
      point:
        '`"3"` now becomes `3`, and `"a few"` is still rejected, because any number would be a guess. Either policy can be right. Choose one on purpose.',
    },
    {
      prepare: (session) => withRow(session, EMPTY_ROW),
      task: "The new row is red: `{}`, a search for nothing, is accepted. Change the *Definition* so that it is rejected, and keep the other rows green.",
      spot: inTools("Definition"),
      help: 'On the *Definition* tab, make the last field `"required": ["query"]`.',
      isDone: ({ session }) => requiredIn(session).join() === "query",
      objection: objectToSchema,
      point:
        "`properties` says what a value must be if it is there. Only `required` says that it must be there. Declared is not required, and a row that has to fail is how you find out.",
    },
  ],
};
