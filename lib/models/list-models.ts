import { asArray, asObject, asString, tryParse } from "@/lib/json/value";
import { createMasker } from "@/lib/session/secrets";
import type { Endpoint, HeaderList, WireId } from "@/lib/session/types";
import { readResponse } from "@/lib/wire/reader";
import { type Access, address } from "./address";
import { connect } from "./connect";
import { connectionAdvice, corsAdvice, providerWords } from "./failure";
import { KEY_PLACEHOLDER } from "./relay-protocol";

const TIME_LIMIT_MS = 20_000;
const OPENAI_LISTING = { path: "/models", headers: [["authorization", `Bearer ${KEY_PLACEHOLDER}`]] as HeaderList };

const LISTINGS: Record<WireId, { path: string; headers: HeaderList }> = {
  "openai-chat": OPENAI_LISTING,
  "openai-responses": OPENAI_LISTING,
  anthropic: {
    path: "/models?limit=1000",
    headers: [
      ["x-api-key", KEY_PLACEHOLDER],
      ["anthropic-version", "2023-06-01"],
    ],
  },
  gemini: { path: "/models?pageSize=1000", headers: [["x-goog-api-key", KEY_PLACEHOLDER]] },
};

/** The ids that an endpoint offers. It throws with the provider's own words. */
export async function listModels(endpoint: Endpoint, access: Access): Promise<string[]> {
  const { outgoing } = address(endpoint, LISTINGS[endpoint.wire], access);
  const mask = createMasker(outgoing.secrets);
  const response = await connect(outgoing, undefined, { signal: AbortSignal.timeout(TIME_LIMIT_MS) });
  if ("kind" in response) {
    if (response.kind === "stopped") throw new Error(`The server did not answer within ${TIME_LIMIT_MS / 1000} s.`);
    if (response.kind === "blocked") throw new Error(corsAdvice(endpoint));
    throw new Error(
      `${mask(response.detail ?? "No connection", true)}\n${connectionAdvice(outgoing.route === "relay")}`,
    );
  }
  const body = mask(await response.text(), !response.ok);
  if (!response.ok)
    throw new Error(`${response.status}: ${providerWords(readResponse(endpoint.wire, body), { body })}`);
  const listing = tryParse(body);
  const models = Array.isArray(listing) ? listing : (asObject(listing).data ?? asObject(listing).models);
  if (!Array.isArray(models))
    throw new Error("The answer is not a list of models. Check the base URL, or type the id.");
  const ids = models
    .map(asObject)
    .filter(({ supportedGenerationMethods: methods }) => !methods || asArray(methods).includes("generateContent"))
    .flatMap(({ id, name }) => asString(id) ?? asString(name)?.replace(/^models\//, "") ?? []);
  return [...new Set(ids)].sort();
}
