import { toolsOffered } from "@/lib/loop/verdicts";
import type { Session } from "@/lib/session/types";
import { calls, definitionOf, modelTurns } from "../evidence";
import type { Lesson, Scene } from "../lesson";
import { inConversation, inTools } from "../spots";
import { asking, fixedMock, sessionWith, writtenExchange } from "../staging";

const OUR_QUESTION = "What is the refund policy for customers of our shop?";
const WEB_QUESTION = "Find the latest news on solar power";
const FEWEST_WORDS = 5;

function searchTool(name: string, description: string): string {
  const parameters = { type: "object", properties: { query: { type: "string" } }, required: ["query"] };
  return JSON.stringify({ name, description, parameters }, null, 2);
}

const saysEnough = (description = ""): boolean => description.trim().split(/\s+/).length >= FEWEST_WORDS;

/** With both tools on offer, none of them forced, and the description repaired. */
function choseFreely(session: Session, name: string): boolean {
  return calls(session, name).some(({ turn }) => {
    const offered = toolsOffered(session.texts, turn);
    const isFree = turn.kind === "model" && typeof turn.setup.settings.toolChoice !== "object";
    return isFree && offered.has("search_web") && saysEnough(offered.get("search_index")?.description);
  });
}

function objectToRetry({ session }: Scene): string | undefined {
  const latest = modelTurns(session).at(-1);
  if (!latest) return undefined;
  const offered = toolsOffered(session.texts, latest);
  if (!offered.has("search_web") || typeof latest.setup.settings.toolChoice === "object")
    return "That left the model no choice. Offer both tools and force neither, so that the description decides.";
  if (saysEnough(offered.get("search_index")?.description))
    return "It still did not choose `search_index`. Describe it in the words that a user would ask in, and *Retry*.";
  return undefined;
}

export const descriptions: Lesson = {
  slug: "descriptions",
  title: "Descriptions choose the tool",
  summary: "Repair a tool whose description says only “Search”.",
  rules: ["schema/description", "schema/alike", "arguments/unknown-tool"],
  session: () =>
    sessionWith([
      {
        definition: searchTool("search_index", "Search"),
        mock: fixedMock({ article: "Refunds are given within 30 days." }),
      },
      {
        definition: searchTool(
          "search_web",
          "Search the public web for the latest news, prices, and reviews of any shop or its customers.",
        ),
        mock: fixedMock({ page: "Ten shops with generous refunds" }),
      },
    ]),
  steps: [
    {
      prepare: (session) => asking(session, OUR_QUESTION),
      task: "You run a shop, and `search_index` searches its help centre, where the refund policy is. You know that, because you wrote it. Press *Send*, and see which tool the model picks.",
      spot: inConversation("Send"),
      help: "Send the message as it is, with the tools as they are. If you have changed them, restart the lesson.",
      isDone: ({ session }) => calls(session, "search_web").length > 0,
      point:
        "It went to the web for your own refund policy. It cannot see your code. All it knows of `search_index` is its name and the word “Search”.",
      onRealModel: {
        caveat: "A real model may guess what `search_index` is for.",
        standIn: (session) => writtenExchange(session, OUR_QUESTION, ["search_web", { query: "refund policy" }]),
      },
    },
    {
      task: "In Tools, rewrite the `description` of `search_index`. Say in a sentence what it searches, and when to use it.",
      spot: inTools("Definition"),
      help: "Keep the name. Try `Search our own help centre: refund policy, delivery and other questions from customers.`",
      isDone: ({ session }) => saysEnough(definitionOf(session, "search_index")?.description),
      point: "You have changed no code. You have changed the prompt, which is where a description goes.",
    },
    {
      task: "Press *Retry* on the Assistant turn, to ask the same question with your description.",
      spot: inConversation("Retry"),
      help: "The simulated model matches words, so use some from the question: refund, policy, customers.",
      isDone: ({ session }) => choseFreely(session, "search_index"),
      objection: objectToRetry,
      point:
        "The same model and the same question, but another tool. The simulation only matches words, and a real model reads for meaning. Both have nothing but your text to go on.",
    },
    {
      prepare: (session) => asking(session, WEB_QUESTION),
      task: "A description can also claim too much. *Send* this question, which should still go to the web.",
      spot: inConversation("Send", "Retry"),
      help: "If `search_index` takes it, narrow its description to what is in the help centre, and press *Retry*.",
      isDone: ({ session }) => choseFreely(session, "search_web"),
      objection: ({ session }) =>
        calls(session, "search_index").length > 0
          ? "`search_index` took this one too. Narrow its description, and *Retry*."
          : undefined,
      point:
        "Each question now finds its tool. Write a description as you would for a new colleague, and test it both ways: when it should be picked, and when it should not.",
    },
  ],
};
