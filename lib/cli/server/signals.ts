import type { LocalServer } from "./server";

const ENDING_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** MCP servers are in process groups of their own, so Ctrl+C does not reach them. */
export function closeOnSignals(server: LocalServer): void {
  let closing: Promise<void> | undefined;
  for (const signal of ENDING_SIGNALS) {
    process.on(signal, async () => {
      closing ??= server.close();
      await closing;
      process.removeAllListeners(signal).kill(process.pid, signal);
    });
  }
}
