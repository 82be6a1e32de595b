import http, { type IncomingMessage } from "node:http";
import https from "node:https";
import { Readable } from "node:stream";
import { reusesConnections } from "@/lib/models/connect";

/** Node gives each of a host's addresses 250 ms, which is too little for a distant one. */
const CONNECTION_OPTIONS = { autoSelectFamilyAttemptTimeout: 1000 };

interface UpstreamRequest {
  method: string;
  /** A list has names and values in turn, and is sent as it is. */
  headers: Record<string, string> | string[];
  body?: Buffer | Readable;
  signal: AbortSignal;
}

/** Not `fetch`, which adds headers of its own and gives up on a model that is silent for five minutes. */
export function sendUpstream(url: URL, { body, ...options }: UpstreamRequest): Promise<IncomingMessage> {
  const { request } = url.protocol === "https:" ? https : http;
  const agent = reusesConnections(url.href) ? undefined : false;
  return new Promise((resolve, reject) => {
    const sending = request(url, { ...options, ...CONNECTION_OPTIONS, agent }, resolve).on("error", reject);
    if (body instanceof Readable) body.pipe(sending);
    else sending.end(body);
  });
}

/** Every byte that arrived, also when the connection dropped. `response.complete` then tells which it was. */
export async function* arrivedBytes(response: IncomingMessage): AsyncGenerator<Buffer> {
  try {
    yield* response;
  } catch {
    // The iterator throws without giving up what it had buffered.
    for (let rest = response.read(); rest !== null; rest = response.read()) yield rest;
  }
}
