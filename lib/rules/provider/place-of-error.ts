import { startsWith } from "@/lib/json/path";
import type { JsonPath } from "@/lib/json/source";
import type { ProviderError } from "@/lib/wire/reading";
import type { Located } from "@/lib/wire/transcript/message";
import type { Transcript } from "@/lib/wire/transcript/transcript";
import { followPath, pathsIn, stepsOf } from "./named-path";
import { countedPlace, holdersOfId, namedTools } from "./named-thing";

/** Errors say where at their start. Some go on to echo the whole request. */
const MOST_CHARACTERS = 4000;
const FROM_ANTHROPIC = /(Anthropic|Bedrock|Vertex_?AI)Exception|\btool_(use|result)\b|content blocks/i;

/** The place in a request that the provider's error names, as deep as the request has it. */
export function placeOfError(error: ProviderError | undefined, transcript: Transcript): JsonPath | undefined {
  if (!error) return undefined;
  const message = error.message.slice(0, MOST_CHARACTERS);
  const upstream = error.detail?.slice(0, MOST_CHARACTERS) ?? "";
  const words = `${message}\n${upstream}`;
  const byPath = placeByPath(error.param, message, upstream, transcript);
  const things = [holdersOfId(words, transcript), [countedPlace(words, transcript)], namedTools(words, transcript)]
    .flat()
    .filter((thing) => thing !== undefined);
  if (!byPath) return things[0]?.path;
  const inside = things.find(({ path }) => startsWith(path, byPath.path));
  if (inside) return inside.path;
  // For an unanswered call, OpenAI's `param` is the role of whatever came in place of the result.
  return byPath.path.at(-1) === "role" ? (things[0] ?? byPath).path : byPath.path;
}

function placeByPath(
  param: string | undefined,
  message: string,
  upstream: string,
  transcript: Transcript,
): Located | undefined {
  // A gateway rewrites the history, so the positions that its upstream gives there are not this request's.
  const isAboutTools = (steps: string[]): boolean => steps.includes("tools");
  const isPassedOn = transcript.wire !== "anthropic" && FROM_ANTHROPIC.test(message);
  const own = isPassedOn ? pathsIn(message).filter(isAboutTools) : pathsIn(message);
  const paths = [...(param ? [stepsOf(param)] : []), ...own, ...pathsIn(upstream).filter(isAboutTools)];
  let deepest: Located | undefined;
  for (const steps of paths) {
    const place = followPath(steps, transcript);
    if (place && (!deepest || startsWith(place.path, deepest.path))) deepest = place;
  }
  return deepest;
}
