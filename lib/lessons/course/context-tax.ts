import { factsFor } from "@/lib/context/model-facts";
import type { Session } from "@/lib/session/types";
import { endpointDefinitions } from "../endpoints";
import { calls, modelTurns, resultsRead } from "../evidence";
import type { Lesson } from "../lesson";
import { inConversation, inTools } from "../spots";
import { asking, changingTool, fixedMock, sessionWith, writtenExchange } from "../staging";

const NAME = "get_invoice";
const QUESTION = "Get the status of invoice INV-204";
const A_HANDFUL = 10;

function wholeApi(): Session {
  const session = sessionWith(endpointDefinitions().map((definition) => ({ definition })));
  return changingTool(session, NAME, () => ({ mock: fixedMock({ status: "paid" }) }));
}

const withAllOff = (session: Session): Session => ({
  ...session,
  tools: session.tools.map((tool) => ({ ...tool, enabled: false })),
});

export const contextTax: Lesson = {
  slug: "context-tax",
  title: "The context tax",
  summary: "What 300 endpoints cost on every request, and where MCP fits.",
  rules: ["schema/too-many-tools", "result/oversized", "result/base64"],
  session: wholeApi,
  steps: [
    {
      prepare: (session) => asking(session, QUESTION),
      task: "Someone has turned a whole API into tools, one for each of 300 endpoints. The question is six words long. Open *Next request*, under Tools, and then close it again.",
      spot: inTools("Next request"),
      help: "It is the bar at the very bottom of Tools.",
      isDone: ({ screen }) => screen.dialog === "context",
      point:
        "Nearly all of the request is definitions. Tools are text in the prompt, so the model reads all 300 before it gets to your six words.",
    },
    {
      task: "Press *Run*. Then compare the tokens that went in, on the line under each Assistant turn. The simulation counts them more crudely than the bar does.",
      spot: inConversation("Run"),
      help: "*Run* is at the top of Conversation. If a call waits for you, give it any result and press *Step*.",
      isDone: ({ session }) => resultsRead(session).length > 0,
      point:
        "One tool was used, and all 300 were sent twice. Every turn sends them again. Some providers refuse a list this long outright, as Problems warns.",
      onRealModel: {
        caveat:
          "On a real model this sends over 10,000 tokens twice, at your expense, and it may be refused. Writing the call halves that.",
        standIn: (session) => writtenExchange(session, QUESTION, [NAME, { id: "INV-204" }]),
      },
    },
    {
      task: "Put a price on it. Open *Next request* again, and enter an *Input price*, such as 3 dollars per million tokens.",
      spot: inTools("Next request"),
      help: "The field is under Window and prices. The cost then shows below it, turn by turn.",
      isDone: ({ session }) => Boolean(factsFor(session, session.connection)?.inputPrice),
      point:
        "That cost is for one question. Caching can lower the price, but the definitions still take up the window, and still give the model 299 ways to choose wrongly.",
    },
    {
      prepare: (session) => withAllOff(asking(session, QUESTION)),
      task: "We have switched them all off. In Tools, tick only what this question needs, and press *Run*.",
      spot: inTools(`Offer ${NAME}`, "Filter tools"),
      help: `Tick \`${NAME}\`. If you have sent the question already, press *Retry*.`,
      isDone: ({ session }) => calls(session, NAME).some(({ turn }) => turn.setup.tools.length <= A_HANDFUL),
      objection: ({ session }) =>
        modelTurns(session).length > 0
          ? `It needs the tool that gets an invoice, and no more than ${A_HANDFUL} in all. Change the ticks, and *Retry*.`
          : undefined,
      point:
        "The same call, for a sliver of the tokens. Choosing which tools to offer is your code's job, and it can choose again for every request.",
    },
    {
      task: "Where does MCP come in? Open *MCP*, above the tools, see what it asks for, and close it again.",
      spot: inTools("MCP"),
      help: "You need not connect anything.",
      isDone: ({ screen }) => screen.dialog === "mcp",
      point:
        "It asks for a server, not for a model. MCP is how your code gets definitions and has calls run. The model never speaks it: the tools still reach it as text in the prompt, at the same price. So pick from what a server offers.",
    },
  ],
};
