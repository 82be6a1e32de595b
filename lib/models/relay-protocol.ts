import type { Endpoint } from "@/lib/session/types";

// What the page and the local server agree on. The paths are absolute: the server never uses a base path.

export const CONFIG_PATH = "/api/config";
export const RELAY_PATH = "/api/relay";

/** The launch URL ends in `#token=…`. */
export const TOKEN_PARAMETER = "token";
export const TOKEN_HEADER = "x-toolfiddle-token";
/** The URL to send the request on to. */
export const TARGET_HEADER = "x-toolfiddle-target";
/** The headers to send on, as a URI-encoded JSON list of pairs. None of the browser's own are. */
export const FORWARD_HEADER = "x-toolfiddle-headers";
/** Marks a response that the relay wrote itself. Its body is a plain sentence. */
export const RELAY_ERROR_HEADER = "x-toolfiddle-error";
/** Marks where in a forwarded header the relay is to put the target's key. */
export const KEY_PLACEHOLDER = "{key-from-environment}";

export interface RelayTarget {
  /** A base URL with its credentials masked. The relay serves what lies under it. */
  baseUrl: string;
  /** The environment variable that holds its key, when one is set. */
  keyVariable?: string;
}

export interface LocalConfig {
  targets: RelayTarget[];
  /** The model named on the command line. */
  start?: Endpoint;
  /** The names of the MCP servers on the command line. */
  mcpServers?: string[];
  /** The base URL that `toolfiddle record` gives an app. */
  recordsAt?: string;
}
