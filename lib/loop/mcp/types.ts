import type { CallKey, HeaderList, McpExchange, McpOrigin, ResultContent } from "@/lib/session/types";

/** Where a server is, with the secrets that reach it. It is never part of a session. */
export interface McpTarget {
  url: string;
  headers: HeaderList;
  secrets: string[];
  /** It stands behind the local server. */
  isBridged: boolean;
}

export interface ListedTool {
  name: string;
  /** As the server wrote it, laid out over lines. */
  definition: string;
}

export interface ServerListing {
  /** The server's own name and version. */
  title: string;
  revision: string;
  tools: ListedTool[];
  /** A sentence for each entry that is not a tool. */
  skipped: string[];
}

export interface RealCall {
  key: CallKey;
  origin: McpOrigin;
  argumentsText: string;
}

export type CallOutcome =
  | { kind: "result"; content: ResultContent; how?: string; exchange: McpExchange }
  /** `isLost`: no further call can work until it is connected again. */
  | { kind: "failed"; message: string; isLost?: boolean };

/** The servers that the loop may call. Leave to call one without asking is held here, so no session can carry it. */
export interface RealTools {
  /** Undefined unless the tool's server is connected. */
  standing(origin: McpOrigin): "asks" | "trusted" | undefined;
  call(call: RealCall, signal: AbortSignal): Promise<CallOutcome>;
}
