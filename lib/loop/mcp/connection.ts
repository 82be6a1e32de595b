import { Client, ProtocolError, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import * as v from "valibot";
import { parseStrict } from "@/lib/json/source";
import { maskerOf } from "@/lib/session/secrets";
import type { McpMessage, McpOrigin } from "@/lib/session/types";
import { version } from "@/package.json";
import { endsConnection, explainFailure, isInvalidResult } from "./explain";
import { listTools } from "./list-tools";
import { isReadable, readResult } from "./read-result";
import { Recording } from "./recording";
import { recordingFetch } from "./recording-fetch";
import type { CallOutcome, ListedTool, McpTarget, ServerListing } from "./types";

/** A call's limit starts again whenever the server reports progress. */
const TIME_LIMITS = { probeMs: 10_000, connectMs: 20_000, callMs: 60_000 };

export interface Watcher {
  signal: AbortSignal;
  onMessage(message: McpMessage): void;
}

/** One server, on the official client. It does one piece of work at a time. */
export class McpConnection {
  private client: Client | undefined;
  private transport: StreamableHTTPClientTransport | undefined;
  private recording = new Recording(() => {});
  private tools: ListedTool[] = [];

  constructor(
    private readonly target: McpTarget,
    private readonly limits = TIME_LIMITS,
  ) {}

  /** Connects and lists the tools. It rejects with a message for the user. */
  async open({ signal, onMessage }: Watcher): Promise<ServerListing> {
    const recording = new Recording(onMessage);
    this.recording = recording;
    try {
      const client = await this.connect("auto", signal).catch((error) => {
        // Some older servers meet the probe for the stateless revision with silence, an exit or a CORS refusal.
        if (signal.aborted || recording.lastMethod !== "server/discover") throw error;
        return this.connect("legacy", signal);
      });
      const listed = await recording.watch(signal, (ending) => this.list(client, ending));
      this.tools = listed.tools;
      const server = client.getServerVersion();
      const title = server ? `${server.title ?? server.name} ${server.version}` : "";
      return { title, revision: client.getNegotiatedProtocolVersion() ?? "", ...listed };
    } catch (error) {
      const message = this.explain(error);
      void this.close();
      throw new Error(message);
    }
  }

  async call(origin: McpOrigin, argumentsText: string, { signal, onMessage }: Watcher): Promise<CallOutcome> {
    const { source } = parseStrict(argumentsText.trim() || "{}");
    if (source?.type !== "object") {
      return { kind: "failed", message: "It was not called, because MCP takes arguments only as a JSON object." };
    }
    const recording = new Recording(onMessage, source.compact);
    this.recording = recording;
    const { inputSchema = {}, outputSchema } = JSON.parse(this.definitionOf(origin.tool));
    try {
      await recording
        .watch(signal, (ending) =>
          (this.client as Client).callTool(
            { name: origin.tool, arguments: JSON.parse(source.text) },
            {
              signal: ending,
              timeout: this.limits.callMs,
              resetTimeoutOnProgress: true,
              onprogress() {},
              // Without its output schema, the client neither withholds a result that breaks it nor calls again.
              toolDefinition: { name: origin.tool, inputSchema },
            },
          ),
        )
        .catch((error) => {
          const isRefusal = error instanceof ProtocolError && recording.answer()?.at("error");
          // The call has taken effect, so a null or an unknown kind of block is no reason to lose its result.
          const isFlawed = isInvalidResult(error) && isReadable(recording.answer());
          if (!isRefusal && !isFlawed) throw error;
        });
      const response = recording.answer();
      if (!response) throw new Error("no response has the request's id.");
      const exchange = { ...origin, messages: [...recording.messages] };
      return { kind: "result", ...readResult(response, outputSchema !== undefined), exchange };
    } catch (error) {
      return { kind: "failed", message: this.explain(error), isLost: endsConnection(error) };
    }
  }

  async close(): Promise<void> {
    this.recording = new Recording(() => {});
    // A server that has gone cannot be told, and needs no telling.
    await this.transport?.terminateSession().catch(() => {});
    await this.client?.close();
  }

  private definitionOf(name: string): string {
    return this.tools.find((tool) => tool.name === name)?.definition ?? "{}";
  }

  private async connect(mode: "auto" | "legacy", signal: AbortSignal): Promise<Client> {
    await this.transport?.close();
    const versionNegotiation = { mode, probe: { timeoutMs: this.limits.probeMs } };
    const client = new Client({ name: "toolfiddle", version }, { versionNegotiation });
    const transport = new WatchedTransport(this.target, () => this.recording);
    this.client = client;
    this.transport = transport;
    await this.recording.watch(signal, () => client.connect(transport, { timeout: this.limits.connectMs }));
    return client;
  }

  private async list(client: Client, signal: AbortSignal): ReturnType<typeof listTools> {
    if (!client.getServerCapabilities()?.tools) return { tools: [], skipped: [] };
    return listTools(async (cursor) => {
      const request = { method: "tools/list", params: cursor === undefined ? {} : { cursor } };
      await client.request(request, v.unknown(), { signal, timeout: this.limits.connectMs });
      return this.recording.answer()?.at("result");
    });
  }

  private explain(error: unknown): string {
    return maskerOf(this.target.secrets)(explainFailure(error, this.recording.withLateLines));
  }
}

class WatchedTransport extends StreamableHTTPClientTransport {
  constructor(
    target: McpTarget,
    private readonly recording: () => Recording,
  ) {
    super(new URL(target.url), { requestInit: { headers: target.headers }, fetch: recordingFetch(target, recording) });
  }

  override send(...[message, options]: Parameters<StreamableHTTPClientTransport["send"]>): Promise<void> {
    const recording = this.recording();
    const onRequestStreamEnd = (): void => recording.requireAnswer(message);
    return super.send(message, { ...options, onRequestStreamEnd });
  }
}
