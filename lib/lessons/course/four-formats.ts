import type { WireId } from "@/lib/session/types";
import { WIRE_NAMES } from "@/lib/wire/formats";
import { calls, showsResultSent } from "../evidence";
import type { Lesson, Scene, Step } from "../lesson";
import { inConversation, inTopBar, inWire } from "../spots";
import { asking, sessionWith, WEATHER, WEATHER_QUESTION } from "../staging";

const ONE_FORMAT = {
  caveat: "A real provider speaks only some of these formats. The simulated model speaks all four.",
};

function hasCallIn(wire: WireId, { session }: Scene): boolean {
  return calls(session).some(({ turn }) => turn.kind === "model" && turn.setup.connection.wire === wire);
}

function askingIn(wire: WireId, point: string): Step {
  const name = WIRE_NAMES[wire];
  return {
    prepare: (session) => asking(session, WEATHER_QUESTION),
    task: `Open the model settings in the top bar, and set *Wire format* to ${name}. Then *Send* the same question.`,
    spot: inTopBar("Model:"),
    help: `The settings are behind the button that names the model. Choose ${name}, press *Done*, and then *Send*.`,
    isDone: (scene) => hasCallIn(wire, scene),
    objection: (scene) =>
      calls(scene.session).length > 0 ? `That call was not in ${name}. Set the format, and press *Retry*.` : undefined,
    point,
    onRealModel: ONE_FORMAT,
  };
}

export const fourFormats: Lesson = {
  slug: "four-formats",
  title: "One call in four wire formats",
  summary: "The same call, as OpenAI, Anthropic and Google each wrap it.",
  rules: [
    "schema/wrong-shape",
    "schema/foreign-field",
    "history/foreign-message",
    "history/arguments-type",
    "history/result-type",
    "stream/object-arguments",
  ],
  session: () => sessionWith([WEATHER]),
  view: { responseView: "assembled" },
  steps: [
    {
      prepare: (session) => asking(session, WEATHER_QUESTION),
      task: "Providers agree on the idea of a call, and on little else. Press *Send*, and read the response in Wire. This one is OpenAI Chat.",
      spot: inConversation("Send"),
      help: "If you have changed the format already, set it back to OpenAI Chat in the model settings and press *Retry*.",
      isDone: (scene) => hasCallIn("openai-chat", scene),
      point:
        "The call is in the message's `tool_calls`, with its `arguments` in a string. The turn ends with `finish_reason: tool_calls`.",
      onRealModel: ONE_FORMAT,
    },
    askingIn(
      "openai-responses",
      "Now the call is an item of `output`, of type `function_call`. Its `arguments` are still a string. It has two ids, and the result has to quote `call_id`.",
    ),
    askingIn(
      "anthropic",
      "Now it is a `tool_use` block in `content`, and `stop_reason` is `tool_use`. The arguments are called `input`, and are an object once the stream is put together.",
    ),
    askingIn(
      "gemini",
      "Now it is a `functionCall` part, with an object in `args`. `finishReason` is a plain `STOP`, so code that waits for a special reason misses the call.",
    ),
    {
      task: "Results differ too. Press *Run*, and then open *Request* in Wire to see how this one went back.",
      spot: inWire("Request"),
      help: "*Run* is at the top of Conversation. Wire has to be on the second exchange, which carries the result.",
      isDone: (scene) => showsResultSent(scene, "request"),
      point:
        "Gemini takes a `functionResponse` part. Chat takes a `tool` message, Responses a `function_call_output`, and Anthropic a `tool_result` block. Four wrappers, around one name, its arguments and a result.",
    },
  ],
};
