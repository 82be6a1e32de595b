import { create } from "zustand";
import { readBaseUrl } from "@/lib/models/base-url";
import { CONFIG_PATH, type LocalConfig, type RelayTarget, TOKEN_HEADER } from "@/lib/models/relay-protocol";
import { readStored, writeStored } from "./web-storage";

/** Empty unless the page came from the `toolfiddle` command and has its token. */
export const useLocalServer = create<{ token: string; targets: RelayTarget[]; mcpServers: string[] }>(() => ({
  token: "",
  targets: [],
  mcpServers: [],
}));

/** The token is kept, so that a reload or a second tab can use the relay until the command ends. */
export async function connectLocalServer(launchToken: string | undefined): Promise<LocalConfig | undefined> {
  const token = launchToken ?? readStored("device", "token");
  if (!token) return undefined;
  const response = await fetch(CONFIG_PATH, { headers: { [TOKEN_HEADER]: token } }).catch(() => undefined);
  const config: LocalConfig | undefined = response?.ok ? await response.json().catch(() => undefined) : undefined;
  if (config || !launchToken) writeStored("device", "token", config && token);
  if (config) useLocalServer.setState({ token, targets: config.targets, mcpServers: config.mcpServers ?? [] });
  return config;
}

/** The most specific target that a base URL lies under. */
export function relayTargetFor(targets: RelayTarget[], baseUrl: string): RelayTarget | undefined {
  const rootOf = (url: string): string => `${readBaseUrl(url)?.root}/`;
  return targets
    .filter((target) => rootOf(baseUrl).startsWith(rootOf(target.baseUrl)))
    .sort((a, b) => rootOf(b.baseUrl).length - rootOf(a.baseUrl).length)[0];
}
