import "./no-eval";
import { McpConnection, type Watcher } from "@/lib/loop/mcp/connection";
import type { CallOutcome, McpTarget, RealCall, ServerListing } from "@/lib/loop/mcp/types";
import { serve } from "./serve";

type OnMessage = Watcher["onMessage"];

/** By label, each with what stops its work in hand. */
const servers = new Map<string, { connection: McpConnection; working: AbortController; opening: Promise<unknown> }>();

const api = {
  open(label: string, target: McpTarget, onMessage: OnMessage): Promise<ServerListing> {
    api.close(label);
    const connection = new McpConnection(target);
    const working = new AbortController();
    const opening = connection.open({ signal: working.signal, onMessage });
    servers.set(label, { connection, working, opening });
    return opening;
  },

  async call({ origin, argumentsText }: RealCall, onMessage: OnMessage): Promise<CallOutcome> {
    const server = servers.get(origin.server);
    if (!server) return { kind: "failed", message: "It is not connected." };
    await server.opening;
    server.working = new AbortController();
    return server.connection.call(origin, argumentsText, { signal: server.working.signal, onMessage });
  },

  stop(label: string): void {
    servers.get(label)?.working.abort();
  },

  close(label: string): void {
    api.stop(label);
    void servers.get(label)?.connection.close();
    servers.delete(label);
  },
};

export type McpApi = typeof api;
serve(api);
