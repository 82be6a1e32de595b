import { asArray, asObject, asString } from "@/lib/json/value";
import type { Endpoint, HeaderList, WireId } from "@/lib/session/types";
import type { Access } from "./address";
import { ANTHROPIC_VERSION, KEY_HEADERS } from "./api-headers";
import { ask, type Question } from "./ask";
import { type ContextWindow, listedWindow } from "./context-window";
import { KEY_PLACEHOLDER } from "./relay-protocol";

export interface ListedModel {
  id: string;
  window?: ContextWindow;
}

const PATHS: Record<WireId, string> = {
  "openai-chat": "/models",
  "openai-responses": "/models",
  anthropic: "/models?limit=1000",
  gemini: "/models?pageSize=1000",
};

function listingFor(wire: WireId): Question {
  const [keyHeader, scheme] = KEY_HEADERS[wire];
  const headers: HeaderList = [[keyHeader, scheme + KEY_PLACEHOLDER]];
  if (wire === "anthropic") headers.push(["anthropic-version", ANTHROPIC_VERSION]);
  return { path: PATHS[wire], headers };
}

/** The models that an endpoint offers, by id. It throws with the provider's own words. */
export async function listModels(endpoint: Endpoint, access: Access): Promise<ListedModel[]> {
  const listing = await ask(endpoint, listingFor(endpoint.wire), access);
  const models = Array.isArray(listing) ? listing : (asObject(listing).data ?? asObject(listing).models);
  if (!Array.isArray(models))
    throw new Error("The answer is not a list of models. Check the base URL, or type the id.");
  const windows = new Map<string, ContextWindow | undefined>();
  for (const model of models.map(asObject)) {
    const { supportedGenerationMethods: methods } = model;
    const id = asString(model.id) ?? asString(model.name)?.replace(/^models\//, "");
    const canConverse = !methods || asArray(methods).includes("generateContent");
    if (id !== undefined && canConverse) windows.set(id, listedWindow(model));
  }
  return [...windows.keys()].sort().map((id) => ({ id, window: windows.get(id) }));
}
