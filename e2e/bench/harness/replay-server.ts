import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { LOOPBACK, listenOnLoopback } from "@/lib/cli/server/listen";
import type { RunningServer } from "./server-process";

export interface Reply {
  body: string | Buffer;
  headers: Record<string, string>;
  /** The response does not end until the client hangs up. */
  staysOpen?: boolean;
}

const CORS = {
  "access-control-allow-origin": "*",
  "access-control-allow-headers": "*",
  "access-control-expose-headers": "*",
};

export function eventStream(body: Reply["body"], headers: Reply["headers"] = {}): Reply {
  return { body, headers: { "content-type": "text/event-stream; charset=utf-8", ...headers } };
}

/** A loopback server that any page may call. It writes each reply all at once. */
export async function startReplayServer(routes: Record<string, (body: Buffer) => Reply>): Promise<RunningServer> {
  const server = createServer(async (request, response) => {
    const body = await buffer(request);
    if (request.method === "OPTIONS") return response.writeHead(204, CORS).end();
    const reply = routes[request.url ?? ""]?.(body);
    response.writeHead(reply ? 200 : 404, { ...CORS, ...reply?.headers });
    if (reply?.staysOpen) response.write(reply.body);
    else response.end(reply?.body);
  });
  const port = await listenOnLoopback(server, 0);
  return { url: `http://${LOOPBACK}:${port}`, [Symbol.dispose]: () => server.close().closeAllConnections() };
}
