import { isDeepStrictEqual } from "node:util";
import { step } from "@/lib/loop/drive";
import { nextAction } from "@/lib/loop/next-action";
import { answerCall } from "@/lib/loop/results";
import type { LoopHost } from "@/lib/loop/runner";
import { inlineHost } from "@/lib/loop/testing";
import { emptySession } from "@/lib/session/create";
import { withMessageDraft } from "@/lib/session/drafts";
import type { Session } from "@/lib/session/types";
import { type Random, seededRandom } from "../harness/random";
import { eventStream, type Reply, startReplayServer } from "../harness/replay-server";

/** A conversation in OpenAI Chat's shape, with the raw stream of each assistant message. */
export interface Sample {
  model: string;
  tools: object[];
  messages: Message[];
  raw: string[];
}

interface Message {
  role: "system" | "user" | "assistant" | "tool";
  content: string | null;
  tool_call_id?: string;
}

/** Holds the sample's conversation through the real loop, with a server that replays its streams. */
export async function sessionOf(sample: Sample): Promise<Session> {
  const random = seededRandom();
  const streams = sample.raw.values();
  using server = await startReplayServer({ "/v1/chat/completions": () => replyOf(streams.next().value ?? "", random) });
  const host = inlineHost(openingSession(sample, `${server.url}/v1`), { key: "sk-bench-not-a-real-key", headers: [] });
  for (const message of sample.messages) await play(host, message);

  const session = host.session();
  const bodies = session.turns.flatMap((turn) => (turn.kind === "model" ? [turn.exchange.response?.body] : []));
  if (!isDeepStrictEqual(bodies, sample.raw)) throw new Error("The session does not hold the sample's streams.");
  return session;
}

function openingSession({ model, tools }: Sample, baseUrl: string): Session {
  return {
    ...emptySession(),
    connection: { kind: "endpoint", wire: "openai-chat", provider: "openai", baseUrl, model, headerNames: [] },
    tools: tools.map((tool, id) => ({ id, definition: JSON.stringify(tool, null, 2), enabled: true })),
  };
}

async function play(host: LoopHost, { role, content, tool_call_id: callId }: Message): Promise<void> {
  const text = content ?? "";
  if (role === "system") host.update((session) => ({ ...session, system: text }));
  else if (role === "user") host.update((session) => withMessageDraft(session, text));
  else if (role === "tool") host.update((session) => withResult(session, callId, text));
  else await step(host);
}

function withResult(session: Session, callId: string | undefined, text: string): Session {
  const action = nextAction(session);
  const waiting = action.kind === "answer" ? action.waiting.find(({ call }) => call.id === callId) : undefined;
  if (!waiting) throw new Error(`The sample answers the call ${callId}, which is not waiting.`);
  return answerCall(session, waiting.key, { text, isError: false, source: "hand-written" });
}

/** With the headers that differ in each of OpenAI's responses, since a link carries those too. */
function replyOf(stream: string, random: Random): Reply {
  const requestId = Array.from({ length: 32 }, () => random(0, 15).toString(16)).join("");
  return eventStream(stream, { "x-request-id": `req_${requestId}`, "openai-processing-ms": String(random(200, 700)) });
}
