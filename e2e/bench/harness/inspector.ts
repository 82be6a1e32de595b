import { once } from "node:events";
import { createServer } from "node:net";
import { join } from "node:path";
import { LOOPBACK, listenOnLoopback } from "@/lib/cli/server/listen";
import { installPeer, scratchFolder } from "./peers";
import { type RunningServer, startServerProcess } from "./server-process";

const LAUNCHER = "node_modules/@modelcontextprotocol/inspector/clients/launcher/build/index.js";

export const INSPECTOR = "MCP Inspector";

export async function startInspector(args: string[] = []): Promise<RunningServer> {
  const launcher = join(installPeer("inspector"), LAUNCHER);
  const home = scratchFolder("inspector-home");
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    USERPROFILE: home,
    HOST: LOOPBACK,
    CLIENT_PORT: String(await freePort()),
    MCP_SANDBOX_PORT: "0",
    MCP_APP_ORIGIN_PORT: "0",
    MCP_AUTO_OPEN_ENABLED: "false",
    // Otherwise it opens the user's keychain.
    MCP_INSPECTOR_SECRET_STORE: "memory",
    DO_NOT_TRACK: "1",
  };
  return startServerProcess(process.execPath, [launcher, "--web", ...args], { cwd: home, env });
}

/** The Inspector's page refuses port 0. */
async function freePort(): Promise<number> {
  const server = createServer();
  const port = await listenOnLoopback(server, 0);
  await once(server.close(), "close");
  return port;
}
