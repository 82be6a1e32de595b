import { answerCall } from "@/lib/loop/results";
import type { Mock, ResultTurn, Session } from "@/lib/session/types";
import { calls, callsIn, reactionTo, results, resultsRead, showsResultSent } from "../evidence";
import type { Lesson, Scene, Step } from "../lesson";
import { inConversation, inTools, inWire } from "../spots";
import {
  asking,
  fixedMock,
  sessionWith,
  WEATHER,
  WEATHER_QUESTION,
  type WrittenCall,
  withWrittenCalls,
  writtenExchange,
} from "../staging";

const VAGUE_ERROR = { text: "Error 400", isError: true };
const BETTER_ERROR = "Unknown parameter units. Use unit instead.";
const MISSPELT: WrittenCall = ["get_weather", { city: "Paris", units: "celsius" }];
const MOCK: Mock = {
  ...fixedMock({ temperature: 18, conditions: "light rain" }),
  kind: "cases",
  cases: [{ when: '{"unit": {"$exists": false}}', ...VAGUE_ERROR }],
};

const askWithFault: Step["prepare"] = (session) => asking(session, WEATHER_QUESTION, "undeclared-parameter");

function writtenLoop(session: Session): Session {
  const called = writtenExchange(session, WEATHER_QUESTION, MISSPELT);
  const call = { turn: called.turns.length - 1, index: 0 };
  const failed = answerCall(called, call, { ...VAGUE_ERROR, source: "hand-written" });
  return withWrittenCalls(failed, [MISSPELT]);
}

function ledToMendedCall(session: Session, result: ResultTurn): boolean {
  const reaction = reactionTo(session, result);
  return reaction !== undefined && callsIn(reaction).some(({ values }) => !("units" in values));
}

function wasMendedBy(source: ResultTurn["source"], { session }: Scene): boolean {
  const rewritten = results(session).filter((result) => result.source === source && result.text !== VAGUE_ERROR.text);
  return rewritten.some((result) => ledToMendedCall(session, result));
}

export const breakTheLoop: Lesson = {
  slug: "break-the-loop",
  title: "Break a loop with a better error",
  summary: "A model repeats a failing call until the error tells it what to change.",
  rules: ["history/repeated-call"],
  session: () => sessionWith([{ definition: WEATHER.definition, mock: MOCK }]),
  steps: [
    {
      prepare: askWithFault,
      task: "The simulated model is told to misspell a parameter, and this tool answers that with a bare code. Press *Run*.",
      spot: inConversation("Run"),
      help: "*Run* is at the top of Conversation. It pauses by itself when a failing call keeps coming back.",
      isDone: ({ session }) => calls(session).filter(({ values }) => "units" in values).length > 1,
      point:
        "The same call, the same error, and the same call again. Toolfiddle pauses a loop like this. One with no limit would go on, and pay for every turn.",
      onRealModel: { caveat: "A real model will probably spell it correctly.", standIn: writtenLoop },
    },
    {
      task: "Why does it not learn? Open *Request* in Wire, and read what it was told.",
      spot: inWire("Request"),
      help: "*Request* is a tab at the top of Wire. The result is at the end of the messages.",
      isDone: (scene) =>
        showsResultSent(scene, "request") ||
        (scene.screen.wire?.tab === "request" && calls(scene.session).at(-1)?.turn.kind === "written"),
      point:
        "`Error 400` is all that it has. It cannot see your logs or your code. Nothing in its text points at `units`, so the likeliest next call is the last one.",
    },
    {
      task: "Answer the waiting call yourself, with an error that says what is wrong and what to do. Tick *Mark as error*, submit it, and press *Step*.",
      spot: inConversation("Result of", "Step"),
      help: `The tool takes \`unit\`, and the model wrote \`units\`. Try \`${BETTER_ERROR}\` If no call is waiting, *Edit* the last result.`,
      isDone: (scene) => wasMendedBy("hand-written", scene),
      objection: ({ session }) =>
        resultsRead(session).some(({ text }) => text !== VAGUE_ERROR.text)
          ? "That did not mend the call. Name the parameter that is wrong. You can *Edit* your result, and *Step* again."
          : undefined,
      point: "One sentence did what no number of retries could. An error message is a prompt, and you are its author.",
    },
    {
      prepare: askWithFault,
      task: "You will not be there next time. On the tool's *Mock* tab, put your sentence in place of `Error 400`. Then press *Run*.",
      spot: inTools("Result of case", "Mock"),
      help: `Make the result of case 1 \`${BETTER_ERROR}\` If the loop has begun again, press *Run* once more.`,
      isDone: (scene) => wasMendedBy("mock", scene),
      point:
        "The model slipped, read the error and recovered, with nobody watching. Say what was wrong and what to send instead, and keep a limit on turns for when that fails.",
      onRealModel: {
        caveat: "A real model will probably spell it correctly. Press *Run* once the slip is written.",
        standIn: (session) => writtenExchange(session, WEATHER_QUESTION, MISSPELT),
      },
    },
  ],
};
