import { type SpawnOptions, spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const BIN = fileURLToPath(new URL("../../../dist/toolfiddle.js", import.meta.url));
const START_TIME_LIMIT_MS = 60_000;
const LOOPBACK_URL = /http:\/\/(?:127\.0\.0\.1|localhost):\d+\S*/;

export interface RunningServer extends Disposable {
  url: string;
}

/** Serves the production build. An empty environment keeps the user's keys out of it. */
export function startToolfiddle(args: string[] = []): Promise<RunningServer> {
  return startServerProcess(process.execPath, [BIN, "--port", "0", "--no-open", ...args], { env: {} });
}

/** Starts a program and waits for the first address that it prints. */
export function startServerProcess(command: string, args: string[], options: SpawnOptions): Promise<RunningServer> {
  const child = spawn(command, args, { ...options, stdio: "pipe" });
  const timer = setTimeout(() => child.kill(), START_TIME_LIMIT_MS);
  let complaints = "";
  child.stderr.on("data", (text) => {
    complaints += text;
  });
  return new Promise<RunningServer>((resolve, reject) => {
    createInterface({ input: child.stdout }).on("line", (line) => {
      const url = LOOPBACK_URL.exec(line)?.[0];
      if (url) resolve({ url, [Symbol.dispose]: () => child.kill() });
    });
    child.on("error", reject);
    child.on("close", () => reject(new Error(`${command} ${args.join(" ")} printed no address.\n${complaints}`)));
  }).finally(() => clearTimeout(timer));
}
