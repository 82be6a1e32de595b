import type { IncomingMessage, ServerResponse } from "node:http";
import { text } from "node:stream/consumers";
import { asObject, type JsonObject, tryParse } from "@/lib/json/value";
import { CONNECTION_HEADER, type SideEvent } from "@/lib/loop/mcp/bridge-protocol";
import type { Environment } from "../relay/targets";
import { ApiError } from "../server/api-error";
import { ServerProcess } from "./server-process";
import type { StdioSpec } from "./server-spec";

const OPENING_METHODS: unknown[] = ["server/discover", "initialize"];
const MOST_HELD_EVENTS = 200;
const TAKEN_OVER = "This server was started afresh, because the page was reloaded or another tab connected to it.";

/** Offers a stdio server as a Streamable HTTP endpoint. Each line goes through unchanged, as one event. */
export class StdioBridge {
  private process: ServerProcess;
  private connection: unknown;
  /** The responses of the requests in flight, by their JSON-RPC ids. */
  private readonly open = new Map<unknown, ServerResponse>();
  /** What came while no request was in flight. */
  private held: string[] = [];

  constructor(
    private readonly spec: StdioSpec,
    private readonly environment: Environment,
    private readonly report: (line: string) => void,
  ) {
    this.process = this.start();
  }

  async handle(incoming: IncomingMessage, outgoing: ServerResponse): Promise<void> {
    if (incoming.method !== "POST") throw new ApiError(405, "A stdio server takes only POST.");
    const line = await text(incoming);
    const message = asObject(tryParse(line));
    if (message.jsonrpc === undefined || /[\r\n]/.test(line)) {
      throw new ApiError(400, "The body has to be one JSON-RPC message on one line.");
    }
    await this.claim(incoming.headers[CONNECTION_HEADER], message);
    if (message.method === undefined || message.id === undefined) outgoing.writeHead(202).end();
    else this.follow(message.id, outgoing, incoming.headers["mcp-method"] !== undefined);
    this.process.write(line);
  }

  stop(): Promise<void> {
    return this.process.stop("`toolfiddle` was stopped.");
  }

  private start(): ServerProcess {
    return new ServerProcess(this.spec, this.environment, (stream, line) => this.pass(stream, line));
  }

  /** A process serves one connection, because a second handshake, or two clients' ids, would confuse it. */
  private async claim(connection: unknown, { method }: JsonObject): Promise<void> {
    const isNew = connection !== this.connection;
    if (!OPENING_METHODS.includes(method)) {
      if (isNew) throw new ApiError(409, TAKEN_OVER);
      return;
    }
    const isUsed = isNew && this.connection !== undefined;
    this.connection = connection;
    if (!isUsed && this.process.ending === undefined) return;
    await this.process.stop(TAKEN_OVER);
    if (connection !== this.connection) throw new ApiError(409, TAKEN_OVER);
    this.held = [];
    this.process = this.start();
  }

  /** In the stateless revision, a client cancels a request by closing its stream, which stdio has to spell out. */
  private follow(id: unknown, outgoing: ServerResponse, closingCancels: boolean): void {
    outgoing.writeHead(200, { "content-type": "text/event-stream", "cache-control": "no-store" }).flushHeaders();
    for (const event of this.held.splice(0)) outgoing.write(event);
    if (this.process.ending !== undefined) {
      outgoing.end(eventOf("exit", this.process.ending));
      return;
    }
    this.open.set(id, outgoing);
    outgoing.on("close", () => {
      if (this.open.get(id) !== outgoing) return;
      this.open.delete(id);
      const cancellation = { jsonrpc: "2.0", method: "notifications/cancelled", params: { requestId: id } };
      if (closingCancels) this.process.write(JSON.stringify(cancellation));
    });
  }

  private pass(stream: SideEvent, line: string): void {
    if (stream !== "stdout") this.report(line);
    if (stream === "exit") {
      for (const outgoing of this.open.values()) outgoing.end(eventOf(stream, line));
      this.open.clear();
      return;
    }
    const message = stream === "stdout" ? asObject(tryParse(line)) : {};
    const event = eventOf(message.jsonrpc === undefined ? stream : "message", line);
    const answered = message.jsonrpc !== undefined && message.method === undefined && this.open.get(message.id);
    const latest = [...this.open.values()].at(-1);
    if (answered) {
      this.open.delete(message.id);
      answered.end(event);
    } else if (latest) latest.write(event);
    else if (this.held.push(event) > MOST_HELD_EVENTS) this.held.shift();
  }
}

const eventOf = (name: SideEvent | "message", line: string): string => `event: ${name}\ndata: ${line}\n\n`;
