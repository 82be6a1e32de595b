import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { simulatedFetch } from "@/lib/models/simulated/fetch";
import type { WireId } from "@/lib/session/types";

export interface Received {
  method: string;
  url: string;
  headers: IncomingMessage["headers"];
  body: string;
}

type Reply = (response: ServerResponse, request: Received) => unknown;

function wireOf(url: string): WireId {
  if (url.includes("/chat/completions")) return "openai-chat";
  if (url.includes("/responses")) return "openai-responses";
  return url.includes("/messages") ? "anthropic" : "gemini";
}

/** A model endpoint on loopback. It plays the replies that are queued, and otherwise the simulated model. */
export class Provider {
  /** Preflights and bare probes are not listed. */
  readonly requests: Received[] = [];
  /** Every request, of any method. */
  contacts = 0;
  /** The bodies that the simulated model wrote. */
  readonly responses: string[] = [];
  allowsCors = true;
  url = "";
  private readonly replies: Reply[] = [];
  private readonly server = createServer((request, response) => this.serve(request, response));

  async start(): Promise<this> {
    await new Promise<void>((listening) => this.server.listen(0, "127.0.0.1", listening));
    this.url = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}/v1`;
    return this;
  }

  async stop(): Promise<void> {
    this.server.closeAllConnections();
    await new Promise((closed) => this.server.close(closed));
  }

  reply(reply: Reply): void {
    this.replies.push(reply);
  }

  replyJson(status: number, body: unknown, headers = {}): void {
    this.reply((response) =>
      response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body)),
    );
  }

  replyStream(text: string): void {
    this.reply((response) => response.writeHead(200, { "content-type": "text/event-stream" }).end(text));
  }

  /** Sends the start of a stream and leaves it open. */
  holdStream(text: string): Promise<ServerResponse> {
    return new Promise((resolve) => {
      this.reply((response) => {
        response.writeHead(200, { "content-type": "text/event-stream" }).write(text, () => resolve(response));
      });
    });
  }

  private async serve(request: IncomingMessage, response: ServerResponse): Promise<unknown> {
    this.contacts++;
    if (this.allowsCors) {
      response.setHeader("access-control-allow-origin", "*");
      response.setHeader("access-control-allow-headers", request.headers["access-control-request-headers"] ?? "");
      response.setHeader("access-control-expose-headers", "*");
    }
    const { method = "", url = "", headers } = request;
    if (method === "OPTIONS" || method === "HEAD") return response.writeHead(204).end();
    const received = { method, url, headers, body: Buffer.concat(await request.toArray()).toString() };
    this.requests.push(received);
    const reply = this.replies.shift();
    if (reply) return reply(response, received);
    const answer = await simulatedFetch(wireOf(url))(new URL(url, this.url), { method, body: received.body });
    const text = await answer.text();
    this.responses.push(text);
    return response.writeHead(answer.status, Object.fromEntries(answer.headers)).end(text);
  }
}

export const chatFrame = (delta: object, finish_reason: string | null = null): string =>
  `data: ${JSON.stringify({ id: "chatcmpl-1", choices: [{ index: 0, delta, finish_reason }] })}\n\n`;

export const callFrame = (index: number, name: string, text: string): string =>
  chatFrame({ tool_calls: [{ index, id: `call_${index}`, type: "function", function: { name, arguments: text } }] });

export const CALLS_END = `${chatFrame({}, "tool_calls")}data: [DONE]\n\n`;
export const TEXT_END = `${chatFrame({}, "stop")}data: [DONE]\n\n`;
