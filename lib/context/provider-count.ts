import { asNumber, asObject } from "@/lib/json/value";
import type { Access } from "@/lib/models/address";
import { ask, Refused } from "@/lib/models/ask";
import { composeRequest } from "@/lib/models/compose/compose";
import type { RequestPlan } from "@/lib/models/compose/plan";
import { whyNoCounting } from "./can-count";
import { countingRequest } from "./counting-request";

const NO_SUCH_ENDPOINT = [404, 405, 501];

/** The input tokens of a request as its provider counts them. It throws with the provider's own words. */
export async function countByProvider(plan: RequestPlan, access: Access): Promise<number> {
  const { connection } = plan;
  const question = connection.kind === "endpoint" && countingRequest(connection, await composeRequest(plan));
  if (!question) throw new Error(whyNoCounting(connection));
  const answer = await ask(connection, question, access).catch((error: Error) => {
    if (!(error instanceof Refused && NO_SUCH_ENDPOINT.includes(error.status))) throw error;
    throw new Error(`This server has no counting endpoint, or does not know the model. It answered ${error.message}`);
  });
  const { input_tokens, totalTokens } = asObject(answer);
  const count = asNumber(input_tokens ?? totalTokens);
  if (count === undefined || count < 0) throw new Error("The server's answer holds no count of tokens.");
  return count;
}
