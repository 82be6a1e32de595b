import { isTooDeep } from "@/lib/json/depth";
import { countLeading } from "@/lib/json/search";
import { asArray, asNumber, asObject, asString, type JsonObject, tryParse } from "@/lib/json/value";
import type { WireId } from "@/lib/session/types";
import { frameContent } from "./frames";

export interface Candidate {
  text: string;
  id?: number;
  /** From 0 to 1. */
  probability?: number;
}

export interface Token extends Candidate {
  /** The other candidates that were reported, likeliest first. */
  runnersUp: Candidate[];
  frame: number;
}

/** Most frames have no such field, or an empty one, and need no parsing. */
const HAS_LOGPROBS = /"logprobs(?:Result)?"\s*:\s*(?:\{|\[\s*\{)/;

/** The tokens that a response reports, frame by frame. It is apart from the reader, which most streams need alone. */
export class TokenReader {
  readonly tokens: Token[] = [];
  frameCount = 0;
  private hasDeltas = false;

  constructor(private readonly wire: WireId) {}

  add(frameText: string): void {
    const frame = this.frameCount++;
    if (!HAS_LOGPROBS.test(frameText)) return;
    const { data = "" } = frameContent(frameText);
    if (isTooDeep(data)) return;
    // Without `alt=sse`, Gemini streams one array of responses.
    for (const payload of [tryParse(data)].flat()) {
      for (const [chosen, candidates] of this.stepsIn(asObject(payload))) {
        this.tokens.push(tokenOf(chosen, asArray(candidates), frame));
      }
    }
  }

  private stepsIn(payload: JsonObject): [chosen: unknown, candidates: unknown][] {
    if (this.wire === "gemini") {
      const { chosenCandidates, topCandidates } = asObject(firstOf(payload.candidates).logprobsResult);
      return asArray(chosenCandidates).map((chosen, step) => [
        chosen,
        asObject(asArray(topCandidates)[step]).candidates,
      ]);
    }
    const entries = this.wire === "openai-responses" ? this.responsesEntries(payload) : chatEntries(payload);
    return entries.map((entry) => [entry, asObject(entry).top_logprobs]);
  }

  /** Each event that closes a part, an item or the response repeats what the deltas said. */
  private responsesEntries(payload: JsonObject): unknown[] {
    if (payload.type === "response.output_text.delta") {
      this.hasDeltas = true;
      return asArray(payload.logprobs);
    }
    if (this.hasDeltas) return [];
    const parts = asArray(asObject(payload.response ?? payload).output).flatMap((item) =>
      asArray(asObject(item).content),
    );
    return parts.flatMap((part) => asArray(asObject(part).logprobs));
  }
}

function chatEntries({ choices }: JsonObject): unknown[] {
  const { content, refusal } = asObject(firstOf(choices).logprobs);
  return asArray(content).concat(asArray(refusal));
}

/** The conversation follows the first choice. */
function firstOf(choices: unknown): JsonObject {
  return asObject(asArray(choices).find((choice) => !asObject(choice).index));
}

function tokenOf(chosen: unknown, candidates: unknown[], frame: number): Token {
  const token = candidateOf(chosen);
  const runnersUp = candidates.map(candidateOf).sort((a, b) => (b.probability ?? 0) - (a.probability ?? 0));
  const own = runnersUp.findIndex(({ text, id }) =>
    id !== undefined && token.id !== undefined ? id === token.id : text === token.text,
  );
  if (own !== -1) runnersUp.splice(own, 1);
  return { ...token, runnersUp, frame };
}

function candidateOf(entry: unknown): Candidate {
  const { token, id, tokenId, logprob, logProbability } = asObject(entry);
  const logarithm = asNumber(logprob ?? logProbability);
  return {
    text: asString(token) ?? "",
    id: asNumber(id ?? tokenId),
    probability: logarithm === undefined ? undefined : Math.min(1, Math.exp(logarithm)),
  };
}

/** How many of the tokens came in frames before `frame`. */
export function tokensBefore(tokens: readonly Token[], frame: number): number {
  return countLeading(tokens.length, (position) => (tokens[position] as Token).frame < frame);
}
