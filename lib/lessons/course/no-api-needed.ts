import type { Session, Settings } from "@/lib/session/types";
import { calls, resultsRead, showsResultSent } from "../evidence";
import type { Lesson, Scene } from "../lesson";
import { inConversation, inWire } from "../spots";
import { asking, REFUND, sessionWith, WEATHER, WEATHER_QUESTION } from "../staging";

const OWN_WAY = { caveat: "A real model may not keep to the format. That is the price of doing without the API." };

function hasCallBy(calling: Settings["calling"], session: Session, name?: string): boolean {
  return calls(session, name).some(({ turn }) => turn.kind === "model" && turn.setup.settings.calling === calling);
}

function objectToOtherWay({ session }: Scene): string | undefined {
  if (calls(session).length === 0) return undefined;
  return "That call came another way. Change *Calling*, at the top of Conversation, and press *Retry*.";
}

export const noApiNeeded: Lesson = {
  slug: "no-api-needed",
  title: "No API needed",
  summary: "Call tools with two delimiters, or with one JSON object and a switch.",
  rules: ["calling/"],
  session: () => sessionWith([WEATHER, { ...REFUND, permission: { mode: "ask", reason: "", rules: [] } }]),
  steps: [
    {
      prepare: (session) => asking(session, WEATHER_QUESTION),
      task: "If tools are text in a prompt, you can put them there yourself. Set *Calling* to Prompted, and press *Send*.",
      spot: inConversation("Way of calling"),
      help: "*Calling* is at the top of Conversation, under the system prompt.",
      isDone: ({ session }) => hasCallBy("prompted", session),
      objection: objectToOtherWay,
      point:
        "The model wrote plain text, with the call between `<tool_call>` tags. Toolfiddle found the tags and parsed what was inside. The provider saw no call at all.",
      onRealModel: OWN_WAY,
    },
    {
      task: "Press *Run*. Then open *Request* in Wire, and look for a `tools` field.",
      spot: inWire("Request"),
      help: "*Run* is at the top of Conversation. Wire has to be on the second exchange, which carries the result.",
      isDone: (scene) => hasCallBy("prompted", scene.session) && showsResultSent(scene, "request"),
      point:
        "There is no `tools` field. The definitions are in the system prompt, and the result went back as an ordinary user message. The loop has not changed.",
    },
    {
      prepare: (session) => asking(session, WEATHER_QUESTION),
      task: "You can do without the tags too. Set *Calling* to Structured output, and press *Send*.",
      spot: inConversation("Way of calling"),
      help: "*Calling* is at the top of Conversation, under the system prompt.",
      isDone: ({ session }) => hasCallBy("structured", session),
      objection: objectToOtherWay,
      point:
        "The whole reply is one JSON object. Your code is a `switch` on its `intent`, with a case for each tool and one for `final_answer`.",
      onRealModel: OWN_WAY,
    },
    {
      prepare: (session) => asking(session, "Refund 40 on order A-1042"),
      task: "A case of that switch can do anything, even wait. Press *Run* to ask for a refund.",
      spot: inConversation("Run"),
      help: "Leave *Calling* on Structured output. The message has to ask for a refund, with an order and an amount.",
      isDone: ({ session }) => hasCallBy("structured", session, "issue_refund"),
      point:
        "The intent is `issue_refund`, and its case does not run anything. It saves the conversation and waits for a person, for a second or for a week.",
      onRealModel: OWN_WAY,
    },
    {
      task: "You are that person. Press *Approve* or *Deny*, and then *Run*.",
      spot: inConversation("Approve", "Run"),
      help: "The buttons are in the call's card. If there are none, set `issue_refund` back to *Ask* on its *Permission* tab, and press *Retry*.",
      isDone: ({ session }) =>
        resultsRead(session).some(({ permission }) => permission === "approved" || permission === "denied"),
      point:
        "The model went on as if no time had passed. It only ever named an intent. What that meant, and when it happened, was decided by code and by you.",
    },
  ],
};
