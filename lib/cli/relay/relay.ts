import type { IncomingMessage, ServerResponse } from "node:http";
import { FORWARD_HEADER, TARGET_HEADER } from "@/lib/models/relay-protocol";
import { ApiError } from "../server/api-error";
import { forward } from "./forward";
import { upstreamHeaders } from "./request-headers";
import { findRoute } from "./route";
import { secretsOf, type Target } from "./targets";

/** Sends the page's request on to the provider that it names, if that is one of the targets. */
export async function relay(incoming: IncomingMessage, outgoing: ServerResponse, targets: Target[]): Promise<void> {
  const { method } = incoming;
  if (method !== "GET" && method !== "POST") throw new ApiError(405, "The relay takes only GET and POST.");
  const { target, url } = findRoute(incoming.headers[TARGET_HEADER]?.toString() ?? "", targets);
  const headers = upstreamHeaders(incoming.headers[FORWARD_HEADER]?.toString(), target);
  await forward(incoming, outgoing, { url, headers, secrets: secretsOf(target) });
}
