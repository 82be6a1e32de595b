// What the page and the local server agree on. Each server named on the command line is offered as a Streamable HTTP
// endpoint, so the page has one client for all.

export const BRIDGE_PATH = "/api/mcp";
/** Made up by the page for each connection, which then has a stdio server's process to itself. */
export const CONNECTION_HEADER = "x-toolfiddle-connection";

/** Server-sent events that the official client passes over: what a process writes beside JSON-RPC, and its end. */
export const SIDE_EVENTS = ["stdout", "stderr", "exit"] as const;
export type SideEvent = (typeof SIDE_EVENTS)[number];
