import { BRIDGE_PATH, CONNECTION_HEADER } from "@/lib/loop/mcp/bridge-protocol";
import { readServerUrl } from "@/lib/loop/mcp/server-url";
import type { McpTarget } from "@/lib/loop/mcp/types";
import { headerProblem } from "@/lib/models/header-problem";
import { TOKEN_HEADER } from "@/lib/models/relay-protocol";
import { MASK } from "@/lib/session/secrets";
import type { HeaderList } from "@/lib/session/types";
import { useLocalServer } from "./local-server";
import { newSessionId } from "./session-store";
import { type Secrets, secretsFor, setSecrets, useVault } from "./vault";

/** Apart from a model's key, which may be for the same origin. */
const vaultName = (label: string): string => `mcp ${label}`;

export const secretsOfServer = (label: string): Secrets => secretsFor(useVault.getState().entries, vaultName(label));

/** Keeps the address and the headers where keys go, and gives the server's label. It throws with a message for the user. */
export function keepServer(typedUrl: string, typedHeaders: HeaderList, remember: boolean): string {
  const url = readServerUrl(typedUrl);
  if (!url) throw new Error("Enter an address that starts with http:// or https://.");
  const headers: HeaderList = typedHeaders
    .filter(([name, value]) => name || value)
    .map(([name, value]) => [name, value.trim()]);
  const problem = headers.map(([name, value]) => headerProblem(name, value, "page")).find(Boolean);
  if (problem) throw new Error(problem);
  setSecrets(vaultName(url.label), { baseUrl: typedUrl.trim(), urlSecrets: url.secrets, headers, remember });
  return url.label;
}

/** It throws with a message for the user. */
export function targetOf(label: string): McpTarget {
  const { token, mcpServers } = useLocalServer.getState();
  if (mcpServers.includes(label)) {
    const url = new URL(`${BRIDGE_PATH}?${new URLSearchParams({ server: label })}`, location.href).href;
    const headers: HeaderList = [
      [TOKEN_HEADER, token],
      [CONNECTION_HEADER, newSessionId()],
    ];
    return { url, headers, secrets: [token], isBridged: true };
  }
  const { baseUrl = label, headers } = secretsOfServer(label);
  const url = readServerUrl(baseUrl);
  if (!url)
    throw new Error("It runs on a computer, not at an address. Start `toolfiddle` with `--mcp` or `--mcp-config`.");
  if (baseUrl.includes(MASK))
    throw new Error("Its address had credentials in it, which a session does not keep. Enter it again.");
  const basic: HeaderList = url.basicAuthorization ? [["authorization", url.basicAuthorization]] : [];
  const secrets = [...url.secrets, ...headers.map(([, value]) => value)].filter(Boolean);
  return { url: url.href, headers: [...basic, ...headers], secrets, isBridged: false };
}
