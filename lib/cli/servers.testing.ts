import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer, type IncomingMessage, type RequestOptions, request, type ServerResponse } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { buffer } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import type { Provider } from "@/lib/models/providers";
import { FORWARD_HEADER, RELAY_PATH, TARGET_HEADER, TOKEN_HEADER } from "@/lib/models/relay-protocol";
import { listenOnLoopback } from "./server/listen";
import { type LocalServer, type ServerOptions, startServer } from "./server/server";

// Real servers and folders for tests. Each goes away when its test ends.

interface Upstream {
  origin: string;
  port: number;
  received: (Pick<IncomingMessage, "method" | "url" | "headers"> & { body: Buffer })[];
}

type Answer = (response: ServerResponse, request: IncomingMessage) => unknown;

export async function openUpstream(answer: Answer = (response) => response.end("{}")): Promise<Upstream> {
  const received: Upstream["received"] = [];
  const server = createServer(async (incoming, response) => {
    const { method, url, headers } = incoming;
    received.push({ method, url, headers, body: await buffer(incoming) });
    answer(response, incoming);
  });
  const port = await listenOnLoopback(server, 0);
  onTestFinished(() => server.close().closeAllConnections());
  return { origin: `http://127.0.0.1:${port}`, port, received };
}

export function testProvider(id: string, baseUrl: string, keyVariables: string[] = []): Provider {
  return { id, name: id, baseUrl, wires: ["anthropic"], keyVariables, models: [] };
}

export async function openServer(options: Partial<ServerOptions>): Promise<LocalServer> {
  const server = await startServer({ port: 0, providers: [], environment: {}, ...options });
  onTestFinished(() => server.close());
  return server;
}

type Launched = Pick<LocalServer, "launchUrl">;

export function tokenHeader({ launchUrl }: Launched): Record<string, string> {
  return { [TOKEN_HEADER]: new URL(launchUrl).hash.replace("#token=", "") };
}

export function relayHeaders(server: Launched, target: string, forward: unknown = []): Record<string, string> {
  const encodedList = encodeURIComponent(JSON.stringify(forward));
  return { ...tokenHeader(server), [TARGET_HEADER]: target, [FORWARD_HEADER]: encodedList };
}

/** Calls the relay as the page does. */
export function callRelay(server: Launched, target: string, forward?: unknown, init?: RequestInit): Promise<Response> {
  const headers = { ...relayHeaders(server, target, forward), ...init?.headers };
  return fetch(new URL(RELAY_PATH, server.launchUrl), { ...init, headers });
}

/** For what `fetch` would tidy up: a Host header, dots in a path, a compressed body. */
export async function rawRequest(origin: string, options: RequestOptions): Promise<IncomingMessage> {
  const [response] = await once(request(origin, options).end(), "response");
  return response;
}

export function temporaryFolder(files: Record<string, string>): string {
  const folder = mkdtempSync(join(tmpdir(), "toolfiddle-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}
