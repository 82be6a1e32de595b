import type { ModelTurn } from "@/lib/session/types";
import { calls, callsIn, exchangeShown, hasCall, objectToNoCall } from "../evidence";
import type { Lesson, Scene } from "../lesson";
import { inConversation, inWire } from "../spots";
import { asking, sessionWith, WEATHER, WEATHER_QUESTION } from "../staging";

function assembledShown(scene: Scene): ModelTurn | undefined {
  return scene.screen.wire?.responseView === "assembled" ? exchangeShown(scene, "response") : undefined;
}

function showsAssembledCall(scene: Scene): boolean {
  const shown = assembledShown(scene);
  return shown !== undefined && callsIn(shown).length > 0;
}

function hasOwnCall({ session }: Scene): boolean {
  const predicted = session.turns.filter((turn) => turn.kind === "model").flatMap(callsIn);
  const cities = predicted.map(({ values }) => values.city);
  return calls(session).some(({ turn, values: { city } }) => turn.kind === "written" && city && !cities.includes(city));
}

export const aCallIsOnlyText: Lesson = {
  slug: "a-call-is-only-text",
  title: "A call is only text",
  summary: "Ask for the weather, and read what really comes back.",
  rules: [
    "arguments/not-json",
    "arguments/truncated",
    "arguments/double-encoded",
    "arguments/concatenated",
    "arguments/empty",
    "stream/finish-reason",
    "stream/token-limit",
  ],
  session: () => sessionWith([WEATHER]),
  steps: [
    {
      prepare: (session) => asking(session, WEATHER_QUESTION),
      task: "A model cannot look out of the window, but this one has been told of a tool, `get_weather`. Press *Send* to ask it about Paris.",
      spot: inConversation("Send"),
      help: "*Send* is beside the message, at the bottom of Conversation. If the model answers without a call, ask it for the weather in a city.",
      isDone: hasCall,
      objection: objectToNoCall(WEATHER_QUESTION),
      point:
        "There is no weather yet. The model wrote a tool's name and some arguments, and then it stopped. Nothing has run.",
    },
    {
      task: "The card is our drawing of the response. To see the response itself, choose *Assembled* in Wire.",
      spot: inWire("Assembled", "Response"),
      help: "*Assembled* is on Wire's *Response* tab. If you have gone further, press *Inspect* on the turn that has the call.",
      isDone: showsAssembledCall,
      objection: (scene) =>
        assembledShown(scene) && "This response has no call in it. Press *Inspect* on the turn that has the call.",
      point:
        "`content` is `null`: it said nothing to you. The call is in `tool_calls`, and `finish_reason` says that it stopped for that. See the backslashes in `arguments`: it is a string, which you have to parse.",
      onRealModel: {
        caveat: "A real model may say a few words beside its call, and only OpenAI Chat has the names that follow.",
      },
    },
    {
      task: "Where did that string come from? In the call's card, click `city`.",
      spot: inConversation("city"),
      help: "The card is in Conversation, under Assistant. Click the argument's name or its value.",
      isDone: ({ screen }) => screen.traced?.[0] === "city",
      point:
        "Wire has lit the frames that carried it. A call is predicted a few characters at a time, like any other text. So it can be cut short, or be wrong. With a model that runs in this browser, *Tokens* shows how likely each piece was.",
    },
    {
      task: "If it is only text, you can write it too. Press *Edit* on the Assistant turn, change the city, and press *Use on a new branch*.",
      spot: inConversation("Use on a new branch", "Edit"),
      help: 'Use the *Edit* beside Assistant, and not the one beside User. Make the arguments `{"city": "Atlantis"}`.',
      isDone: hasOwnCall,
      point:
        "Your call gets the same checks as the model's, and would run just the same. A call is a request in text. Whether anything happens is up to the code that reads it.",
    },
  ],
};
