import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { listenOnLoopback } from "@/lib/cli/server/listen";

const SCRIPT = "node_modules/@modelcontextprotocol/server-everything/dist/index.js";

/** The protocol's reference server, over Streamable HTTP. It does not say which port it got, so it is given one. */
export async function startEverything(): Promise<{ url: string; stop(): Promise<void> }> {
  const placeholder = createServer();
  const port = await listenOnLoopback(placeholder, 0);
  await once(placeholder.close(), "close");
  const env = { PORT: String(port) } as unknown as NodeJS.ProcessEnv;
  const child = spawn(process.execPath, [SCRIPT, "streamableHttp"], { env, stdio: ["ignore", "ignore", "pipe"] });
  const exited = once(child, "exit");
  const [said] = await once(child.stderr, "data");
  if (!String(said).includes("listening")) throw new Error(`The server did not start: ${said}`);
  return {
    url: `http://127.0.0.1:${port}/mcp`,
    async stop() {
      child.kill("SIGKILL");
      await exited;
    },
  };
}
