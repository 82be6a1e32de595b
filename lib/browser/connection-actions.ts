import { readBaseUrl } from "@/lib/models/base-url";
import { DEFAULT_MODEL } from "@/lib/models/in-browser/default-model";
import { CUSTOM_PROVIDER, findProvider, presetEndpoint } from "@/lib/models/providers";
import { MASK } from "@/lib/session/secrets";
import { settingsWith } from "@/lib/session/settings";
import type { Connection, Endpoint, Settings, WireId } from "@/lib/session/types";
import { accessFor } from "./access";
import { rememberWindows } from "./listed-windows";
import { useBrowserModel } from "./model-store";
import { currentSession, setSessionFields, useSession } from "./session-store";
import { setSecrets } from "./vault";
import { exchangeWorker } from "./workers/clients";

export const SIMULATED = "simulated";
export const BROWSER = "browser";

/** What was set for each provider, so that trying another and coming back loses nothing. */
const leftEndpoints = new Map<string, Endpoint>();

export function chooseProvider(id: string): void {
  const { session, unconfirmedUrl } = useSession.getState();
  const { connection: left } = session;
  if (left.kind === "endpoint" && left.baseUrl !== unconfirmedUrl) leftEndpoints.set(left.provider, left);
  setSessionFields({ connection: connectionFor(id, left.wire) });
}

/** `wire` is for the providers that speak any format. */
export function connectionFor(id: string, wire: WireId): Connection {
  if (id === SIMULATED) return { kind: "simulated", wire };
  if (id === BROWSER) {
    const model = useBrowserModel.getState().loaded?.name ?? DEFAULT_MODEL.name;
    return { kind: "browser", wire: "openai-chat", model };
  }
  const preset = findProvider(id);
  const blank: Endpoint = {
    kind: "endpoint",
    wire,
    provider: CUSTOM_PROVIDER,
    baseUrl: "",
    model: "",
    headerNames: [],
  };
  return leftEndpoints.get(id) ?? (preset ? presetEndpoint(preset) : blank);
}

export function changeEndpoint(change: Partial<Endpoint>): void {
  const { connection } = currentSession();
  if (connection.kind === "endpoint") setSessionFields({ connection: { ...connection, ...change } });
}

/** False if it is not a URL. */
export function setBaseUrl(typed: string): boolean {
  const baseUrl = keepUrlSecrets(typed);
  if (baseUrl !== undefined) changeEndpoint({ baseUrl });
  return baseUrl !== undefined;
}

/** A URL's credentials go where keys go, and it is returned with them masked. Undefined if it is not a URL. */
export function keepUrlSecrets(typed: string): string | undefined {
  const base = readBaseUrl(typed);
  if (!base) return undefined;
  if (base.secrets.length > 0 && !typed.includes(MASK)) setSecrets(base.origin, { baseUrl: typed.trim() });
  return typed.includes(MASK) ? maskedAgain(base.masked) : base.masked;
}

/** Parsing a URL that was already masked has percent-encoded its masks. */
const maskedAgain = (url: string): string => url.replaceAll(encodeURIComponent(MASK), MASK);

export function changeSettings(change: Partial<Settings>): void {
  setSessionFields({ settings: settingsWith(currentSession().settings, change) });
}

/** Their ids. Their context windows are remembered on the way. */
export async function fetchModels(endpoint: Endpoint): Promise<string[]> {
  const access = accessFor(endpoint);
  const models = await exchangeWorker.call((api) => api.listModels(endpoint, access));
  rememberWindows(endpoint.baseUrl, models);
  return models.map(({ id }) => id);
}
