import type { Access } from "@/lib/models/address";
import { readBaseUrl } from "@/lib/models/base-url";
import { RELAY_PATH } from "@/lib/models/relay-protocol";
import type { Connection } from "@/lib/session/types";
import { relayTargetFor, useLocalServer } from "./local-server";
import { secretsFor, useVault } from "./vault";

/** The secrets entered for a connection's origin, and the relay if it covers the connection. */
export function accessFor(connection: Connection): Access {
  const origin = connection.kind === "endpoint" && readBaseUrl(connection.baseUrl)?.origin;
  if (!origin) return { headers: [] };
  const { key, headers, baseUrl } = secretsFor(useVault.getState().entries, origin);
  const typedUrl = readBaseUrl(baseUrl ?? "")?.masked === connection.baseUrl ? baseUrl : undefined;
  const { token, targets } = useLocalServer.getState();
  const target = relayTargetFor(targets, connection.baseUrl);
  return {
    key: key.trim() || undefined,
    baseUrl: typedUrl,
    headers: headers.filter(([name, value]) => value !== "" && name !== "" && connection.headerNames.includes(name)),
    relay: target && {
      url: new URL(RELAY_PATH, location.href).href,
      token,
      hasKey: target.keyVariable !== undefined,
      holdsUrlSecrets: target.baseUrl === connection.baseUrl && typedUrl === undefined,
    },
  };
}
