import { callModel } from "@/lib/loop/call-model";
import { run } from "@/lib/loop/drive";
import { inlineHost } from "@/lib/loop/testing";
import { emptySession } from "@/lib/session/create";
import { withMessageDraft } from "@/lib/session/drafts";
import type { Session, Tool } from "@/lib/session/types";
import { seededRandom } from "../harness/random";
import { TOOLS } from "../keystroke/tools";
import { ordersOf } from "../result/orders";
import { sentence, TOOL_NAME } from "./agent-server";

const OTHER_TOOLS = 19;
const FIND_ORDERS = {
  name: TOOL_NAME,
  description: "Find a customer's orders by what they say about them.",
  parameters: {
    type: "object",
    properties: { query: { type: "string" }, limit: { type: "integer", minimum: 1, maximum: 50 } },
    required: ["query"],
  },
};

export function agentSession(baseUrl: string): Session {
  const orders = JSON.parse(ordersOf(0, "minified").text).orders.slice(0, 10);
  const mock = { kind: "fixed", text: JSON.stringify({ orders }), isError: false } as const;
  const toolOf = (tool: object, id: number): Tool => ({ id, definition: JSON.stringify(tool), enabled: true, mock });
  return {
    ...emptySession(),
    connection: { kind: "endpoint", wire: "openai-chat", provider: "custom", baseUrl, model: "bench", headerNames: [] },
    tools: [FIND_ORDERS, ...TOOLS.slice(0, OTHER_TOOLS)].map(toolOf),
  };
}

/** Rounds of question, call, result and answer through the real loop. The last answer has a sibling. */
export async function longSession(baseUrl: string, modelTurns: number): Promise<Session> {
  const random = seededRandom();
  const host = inlineHost(agentSession(baseUrl));
  for (let round = 1; round <= modelTurns / 2; round++) {
    host.update((session) => withMessageDraft(session, `Question ${round}:${sentence(random, 20).join("")}`));
    await run(host);
  }
  const { turns, head } = host.session();
  await callModel(host, turns.at(-1)?.parent ?? null);
  if (turns.length !== 2 * modelTurns) throw new Error(`The loop made ${turns.length} turns.`);
  return { ...host.session(), head };
}
