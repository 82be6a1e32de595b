import { spawn } from "node:child_process";
import { once } from "node:events";

export interface Launched {
  /** With the token. */
  url: string;
  origin: string;
  /** What it printed as it started. */
  greeting: string;
  stop(): Promise<void>;
}

/** Starts the built command on a free port, with no keys but those given. */
export async function launch(args: string[] = [], env: Record<string, string> = {}): Promise<Launched> {
  const child = spawn(process.execPath, ["dist/toolfiddle.js", ...args, "--port", "0", "--no-open"], {
    env: env as NodeJS.ProcessEnv,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(child, "exit");
  const [output] = await Promise.race([once(child.stdout, "data"), exited]);
  const url = /http\S+#token=\S+/.exec(String(output))?.[0];
  if (!url) throw new Error(`toolfiddle did not start: ${output}`);
  return {
    url,
    origin: new URL(url).origin,
    greeting: String(output),
    async stop() {
      child.kill();
      await exited;
    },
  };
}
