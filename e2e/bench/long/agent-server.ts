import { type Random, seededRandom } from "../harness/random";
import { eventStream, type Reply, startReplayServer } from "../harness/replay-server";
import type { RunningServer } from "../harness/server-process";

const WORDS = (
  "the order was shipped on from our warehouse and should arrive by your refund has been issued to card please " +
  "allow three days for it invoice shows two items one of which is still waiting supplier I can cancel that if you like"
).split(" ");
const ANSWER_WORDS = 120;

export const TOOL_NAME = "find_orders";

export function sentence(random: Random, length: number): string[] {
  return Array.from({ length }, () => ` ${WORDS[random(0, WORDS.length - 1)]}`);
}

/** A Chat Completions endpoint that answers at once: a question with a call, and a result with words. */
export async function startAgentServer(): Promise<RunningServer> {
  const random = seededRandom();
  const reply = (request: Buffer): Reply => {
    const endsOnResult = request.lastIndexOf('"role":"tool"') > request.lastIndexOf('"role":"user"');
    return eventStream(endsOnResult ? answerStream(random) : callStream(random));
  };
  const server = await startReplayServer({ "/v1/chat/completions": reply });
  return { ...server, url: `${server.url}/v1` };
}

function callStream(random: Random): string {
  const query = sentence(random, 12).join("").trim();
  const pieces = JSON.stringify({ query, limit: random(1, 50) }).match(/.{1,4}/g) ?? [];
  const head = { id: `call_${token(random)}`, type: "function", function: { name: TOOL_NAME, arguments: "" } };
  const calls = [head, ...pieces.map((piece) => ({ function: { arguments: piece } }))];
  const deltas = calls.map((call) => ({ tool_calls: [{ index: 0, ...call }] }));
  return streamOf(random, deltas, "tool_calls");
}

function answerStream(random: Random): string {
  const deltas = sentence(random, ANSWER_WORDS).map((content) => ({ content }));
  return streamOf(random, deltas, "stop");
}

function streamOf(random: Random, deltas: object[], reason: string): string {
  const envelope = { id: `chatcmpl-${token(random)}`, object: "chat.completion.chunk", model: "bench" };
  const frame = (delta: object, finish_reason: string | null): string =>
    `data: ${JSON.stringify({ ...envelope, choices: [{ index: 0, delta, logprobs: null, finish_reason }] })}\n\n`;
  return `${deltas.map((delta) => frame(delta, null)).join("")}${frame({}, reason)}data: [DONE]\n\n`;
}

function token(random: Random): string {
  return Array.from({ length: 24 }, () => random(0, 35).toString(36)).join("");
}
