import type { ServerResponse } from "node:http";

/** Answers the user's own app, in a shape whose message every provider's SDK shows. */
export function refuseApp(outgoing: ServerResponse, status: number, message: string): void {
  const error = { type: "toolfiddle_error", code: status, message };
  outgoing.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify({ type: "error", error }));
}
