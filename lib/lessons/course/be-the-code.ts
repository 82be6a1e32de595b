import type { ResultTurn } from "@/lib/session/types";
import { calls, hasCall, objectToNoCall, results, resultsRead } from "../evidence";
import type { Lesson, Scene } from "../lesson";
import { inConversation } from "../spots";
import { asking, sessionWith, WEATHER, WEATHER_QUESTION, writtenExchange } from "../staging";

const TWO_CITIES = "What's the weather in Tokyo and Rome?";

const isOwn = ({ source, text }: ResultTurn): boolean => source === "hand-written" && text.trim() !== "";

function hasAnsweredBoth({ session }: Scene): boolean {
  const answered = resultsRead(session).filter(isOwn);
  return new Set(answered.map(({ call }) => call.turn)).size < answered.length;
}

export const beTheCode: Lesson = {
  slug: "be-the-code",
  title: "Be the code",
  summary: "Go round the loop by hand, and then with two calls at once.",
  rules: [
    "history/missing-result",
    "history/orphan-result",
    "history/mismatched-id",
    "history/duplicate-result",
    "history/misplaced-result",
    "history/interrupted-calls",
    "history/missing-id",
    "history/duplicate-id",
  ],
  session: () => sessionWith([{ definition: WEATHER.definition }]),
  steps: [
    {
      prepare: (session) => asking(session, WEATHER_QUESTION),
      task: "The loop has four phases, named at the top of Conversation. Press *Send* for the first two: your request, and the model's prediction.",
      spot: inConversation("Send"),
      help: "*Send* is beside the message. If the model answers without a call, ask it for the weather in a city.",
      isDone: hasCall,
      objection: objectToNoCall(WEATHER_QUESTION),
      point: "The loop now waits at Execution. No code stands behind this tool, so it waits for you.",
    },
    {
      task: "Be the weather service. Make up a result, type it in the call's box, and press *Submit result*.",
      spot: inConversation("Result of", "Edit"),
      help: 'Any text will do, such as `{"temperature": 41, "conditions": "snow"}`. To change a result that you have given, press *Edit* beside it.',
      isDone: ({ session }) => results(session).some(isOwn),
      point: "That was Execution. The model knows nothing of it yet: it is not running, and it is not listening.",
    },
    {
      task: "Feedback is a new request. Press *Step* to send it.",
      spot: inConversation("Step"),
      help: "*Step* is at the top of Conversation, beside *Run*.",
      isDone: ({ session }) => resultsRead(session).length > 0,
      point:
        "The request held the question, the call and your result, because a model keeps nothing between requests. All that it knows of the weather is what you typed.",
    },
    {
      prepare: (session) => asking(session, TWO_CITIES),
      task: "Here is a question about two cities. Press *Send*.",
      spot: inConversation("Send"),
      help: "This step needs one turn with two calls in it. Name two cities in one message.",
      isDone: ({ session }) => calls(session).some(({ key }) => key.index > 0),
      point: "One turn, two calls, each with its own id. Whether they run at the same time is up to your code.",
      onRealModel: {
        caveat: "A real model may ask for one city at a time.",
        standIn: (session) =>
          writtenExchange(session, TWO_CITIES, ["get_weather", { city: "Tokyo" }], ["get_weather", { city: "Rome" }]),
      },
    },
    {
      task: "Give each call a different result, in whichever order you like. Then press *Step*.",
      spot: inConversation("Result of", "Step"),
      help: "Each call has its own box and its own *Submit result*. The model cannot go on until both have a result.",
      isDone: hasAnsweredBoth,
      point:
        "Each result went back under its call's id, which is how they are paired. That is a whole agent: request, predict, execute, feed back, until a turn has no call.",
    },
  ],
};
