import type { IncomingMessage, ServerResponse } from "node:http";
import { forward } from "../relay/forward";
import type { HttpSpec } from "./server-spec";

const PROTOCOL_HEADER = /^(accept|content-type|last-event-id|mcp-.*)$/;

/** Reaches a Streamable HTTP server for the page, which then needs neither its credentials nor its consent to CORS. */
export function bridgeHttp(spec: HttpSpec, incoming: IncomingMessage, outgoing: ServerResponse): Promise<void> {
  const { href, basicAuthorization, secrets } = spec.url;
  const headers: Record<string, string> = basicAuthorization ? { authorization: basicAuthorization } : {};
  for (const [name, value] of Object.entries(spec.headers)) headers[name.toLowerCase()] = value;
  for (const [name, value] of Object.entries(incoming.headers)) {
    if (PROTOCOL_HEADER.test(name)) headers[name] = String(value);
  }
  return forward(incoming, outgoing, {
    url: new URL(href),
    headers,
    secrets: [...secrets, ...Object.values(spec.headers)],
  });
}
