import { fragmentsOf, type Reply, type ReplyCall } from "@/lib/wire/reply";
import type { RequestView } from "@/lib/wire/request-view";
import type { Decision } from "./decide";

const CHARACTERS_PER_TOKEN = 4;

/** Gives a decision its ids and usage, and cuts it at the token limit. A fragment counts as one token. */
export function replyOf(decision: Decision, request: RequestView, bodyText: string): Reply {
  const limit = Math.floor(request.maxTokens ?? Number.POSITIVE_INFINITY);
  let spent = 0;
  let cutOff = decision.cutOff === true;
  const spend = (text: string): string => {
    const fragments = fragmentsOf(text);
    const kept = fragments.slice(0, limit - spent);
    spent += kept.length;
    cutOff ||= kept.length < fragments.length;
    return kept.join("");
  };

  const seed = shortHash(bodyText);
  const reasoning = spend(request.wantsReasoning ? decision.reasoning : "");
  const reasoningTokens = spent;
  const text = spend(decision.text);
  const calls = decision.calls.flatMap((call, index): ReplyCall[] => {
    const argumentsText = spend(call.argumentsText);
    if (cutOff && argumentsText === "") return [];
    cutOff ||= call.cutOff === true;
    return [{ id: shortHash(`${index}${seed}`), name: call.name, argumentsText, cutOff }];
  });
  const usage = { input: Math.ceil(bodyText.length / CHARACTERS_PER_TOKEN), output: spent, reasoning: reasoningTokens };
  return { id: seed, model: request.model, reasoning, signature: shortHash(seed), text, calls, cutOff, usage };
}

/** Eight letters and digits, which also pass as base64, from two multiplicative hashes. */
function shortHash(text: string): string {
  let first = 0x811c9dc5;
  let second = 0x9e3779b9;
  for (let at = 0; at < text.length; at++) {
    first = Math.imul(first ^ text.charCodeAt(at), 0x01000193);
    second = Math.imul(second ^ text.charCodeAt(at), 0x5bd1e995);
  }
  return [first, second].map((hash) => (hash >>> 0).toString(36).padStart(4, "0").slice(-4)).join("");
}
