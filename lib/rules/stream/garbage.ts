import { TOO_DEEP } from "@/lib/json/depth";
import type { Oddity } from "@/lib/wire/reading";
import { quote } from "../provider/quote";
import { CALL, CUT_CALL, chatCalls, chatFrames } from "./examples";
import { type CheckedResponse, lastFrame, type ResponseRule } from "./subject";

/** The first unreadable frame. One that was cut off with the rest of the response is not garbage. */
function garbageIn(response: CheckedResponse): Oddity | undefined {
  const { "broken-json": broken, "not-json": other } = response.reading.oddities ?? {};
  const isCutOff = broken?.frame === lastFrame(response) && !response.reading.ended;
  if (!broken || isCutOff) return other;
  return other && other.frame < broken.frame ? other : broken;
}

export const garbage: ResponseRule = {
  id: "stream/garbage",
  severity: "error",
  explanation:
    "A frame's data is not a JSON object. Official clients throw there, and what the frame held is lost. Look for a proxy that writes into the stream, or for code that splits it by network chunk instead of by blank line.",

  examples: {
    passing: [chatCalls(": keep-alive\n\n", CALL)],
    failing: [
      chatCalls(CALL, 'data: {"choices":[{"del\n\n'),
      chatFrames(CUT_CALL, "<html>502 Bad Gateway</html>"),
      chatFrames("<html>Sign in</html>"),
    ],
  },
  find(response) {
    const { reading } = response;
    const what = response.frameCount === 1 ? "The body" : "A frame";
    const tooDeep = reading.oddities?.["too-deep"];
    if (tooDeep) return [{ frame: tooDeep.frame, message: `${what} was not read: its ${TOO_DEEP}.` }];
    const garbage = garbageIn(response);
    if (!garbage) return [];
    const count = reading.unreadFrames.length;
    const others = count > 1 ? ` In all, ${count} frames are unreadable.` : "";
    const message = `${what} is garbage that cannot be read as a JSON object: ${quote(garbage.detail ?? "")}${others} Official clients throw there. Check what stands between you and the model, such as a proxy.`;
    return [{ frame: garbage.frame, message }];
  },
};
