import { once } from "node:events";
import type { AddressInfo, Server } from "node:net";
import { CommandError } from "../command-error";

export const LOOPBACK = "127.0.0.1";

/** Gives the port that was bound, which is a free one when `port` is 0. */
export async function listenOnLoopback(server: Server, port: number): Promise<number> {
  try {
    await once(server.listen(port, LOOPBACK), "listening");
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code !== "EADDRINUSE") throw new CommandError(`Cannot listen on port ${port}: ${message}`);
    throw new CommandError(
      `Port ${port} is in use, perhaps by another Toolfiddle. Stop that program, or choose a port with --port.\n` +
        "No other port is picked for you, because the browser keeps saved sessions by port and yours would seem lost.",
    );
  }
  return (server.address() as AddressInfo).port;
}
