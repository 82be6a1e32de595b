import { exchangeShown, hasCall, objectToNoCall, showsResultSent } from "../evidence";
import type { Lesson } from "../lesson";
import { inConversation, inTools, inWire } from "../spots";
import { asking, sessionWith, WEATHER, WEATHER_QUESTION } from "../staging";

export const whatTheModelReads: Lesson = {
  slug: "what-the-model-reads",
  title: "What the model really reads",
  summary: "Under the API there is one long string, and your tools are part of it.",
  rules: ["text/", "schema/ollama-drops"],
  session: () => sessionWith([WEATHER]),
  steps: [
    {
      prepare: (session) => asking(session, WEATHER_QUESTION),
      task: "A request has tidy fields for `messages` and `tools`. Press *Send* to make one.",
      spot: inConversation("Send"),
      help: "*Send* is beside the message, at the bottom of Conversation.",
      isDone: hasCall,
      objection: objectToNoCall(WEATHER_QUESTION),
      point:
        "A language model has no fields. It reads one run of text, and predicts what comes next. So the server first pours the request into a chat template.",
    },
    {
      task: "Open *Prompt* in Wire, and find your tool in it.",
      spot: inWire("Prompt"),
      help: "*Prompt* is a tab at the top of Wire, near *Response* and *Request*.",
      isDone: (scene) => exchangeShown(scene, "prompt") !== undefined,
      point:
        "Your definition is pasted into the system message, with a few lines on how to write a call. Special tokens mark who speaks. This template is an example: each model has its own, and closed models do not publish theirs.",
    },
    {
      task: "Press *Run* to finish the loop. Then read to the end of *Prompt*.",
      spot: inConversation("Run"),
      help: "Wire has to be on *Prompt* and on the second exchange, which carries the result.",
      isDone: (scene) => showsResultSent(scene, "prompt"),
      point:
        "The call is text between tags, which a server parses into `tool_calls` for you. The result is more text in the same string, and so is any instruction that is hidden in it.",
    },
    {
      prepare: (session) => asking(session, WEATHER_QUESTION),
      task: "Untick `get_weather` in Tools. *Send* the question again, and look at *Prompt*.",
      spot: inTools("Offer get_weather"),
      help: "The box is left of the tool's name. If you have sent the question already, untick it and press *Retry*.",
      isDone: (scene) => exchangeShown(scene, "prompt")?.setup.tools.length === 0,
      point:
        "The definition is gone from the text, and the tool is gone with it. Nothing was ever installed in the model. A tool is a paragraph in the prompt.",
    },
  ],
};
