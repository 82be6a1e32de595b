import { create } from "zustand";
import type { RealCall, RealTools, ServerListing } from "@/lib/loop/mcp/types";
import type { McpMessage, McpOrigin } from "@/lib/session/types";

export interface ServerState {
  /** Set while it is connected. With neither this nor `problem`, it is connecting. */
  listing?: ServerListing;
  problem?: string;
  /** Of connecting and listing. */
  messages: McpMessage[];
}

/** A real call that is running, or that ended without a result. */
export interface Attempt extends RealCall {
  messages: McpMessage[];
  isRunning: boolean;
}

/** Connections belong to this tab and the session that is open in it, and none of this is part of a session. */
interface McpState {
  /** By label. */
  servers: ReadonlyMap<string, ServerState>;
  /** The tools that may be called without asking, by `originKey`. */
  trusted: ReadonlySet<string>;
  attempt?: Attempt;
  /** What Wire shows: a result's turn, or a server's label. Unset, it follows the latest call. */
  shown?: number | string;
}

export const useMcp = create<McpState>(() => ({ servers: new Map(), trusted: new Set() }));

/** In the tab's storage: which servers to connect again after a reload. */
export const REJOIN_NAME = "mcp";

const originKey = ({ server, tool }: McpOrigin): string => JSON.stringify([server, tool]);

export function standingIn(
  { servers, trusted }: McpState,
  origin: McpOrigin | undefined,
): ReturnType<RealTools["standing"]> {
  const server = origin && servers.get(origin.server);
  // One that is still connecting counts, so that no mock answers in its place.
  if (!server || server.problem) return undefined;
  return trusted.has(originKey(origin)) ? "trusted" : "asks";
}

export function setTrusted(origin: McpOrigin, isTrusted: boolean): void {
  const trusted = new Set(useMcp.getState().trusted);
  if (isTrusted) trusted.add(originKey(origin));
  else trusted.delete(originKey(origin));
  useMcp.setState({ trusted });
}
