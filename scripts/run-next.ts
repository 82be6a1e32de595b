import { spawn } from "node:child_process";
import { once } from "node:events";
import { createRequire } from "node:module";
import { CommandError } from "@/lib/cli/command-error";

const NEXT_BIN = createRequire(import.meta.url).resolve("next/dist/bin/next");

/** Next's errors and warnings are shown in either case. */
export type Progress = "inherit" | "ignore";

/** Runs Next's command line without telemetry, and stops it when this process is told to stop. */
export async function runNext(
  args: string[],
  settings: Record<string, string>,
  progress: Progress = "inherit",
): Promise<void> {
  const env = { ...process.env, ...settings, NEXT_TELEMETRY_DISABLED: "1" };
  const next = spawn(process.execPath, [NEXT_BIN, ...args], { env, stdio: ["inherit", progress, "inherit"] });
  for (const signal of ["SIGINT", "SIGTERM"] as const) process.once(signal, () => next.kill(signal));
  const [exitCode, signal] = await once(next, "exit");
  if (exitCode !== 0) throw new CommandError(`next ${args[0]} ended with ${signal ?? `exit code ${exitCode}`}.`);
}
