import type { Connection } from "@/lib/session/types";

/** Starts the tasks in order, and none after an abort or a throw. It settles when those that started have ended. */
export async function runPooled<Item>(
  items: readonly Item[],
  { concurrency, signal }: { concurrency: number; signal: AbortSignal },
  task: (item: Item, position: number) => Promise<void>,
): Promise<void> {
  const queue = items.entries();
  const errors: unknown[] = [];
  async function work(): Promise<void> {
    for (const [position, item] of queue) {
      if (signal.aborted || errors.length > 0) return;
      await task(item, position).catch((error: unknown) => errors.push(error));
    }
  }
  await Promise.all(Array.from({ length: Math.min(concurrency, items.length) }, work));
  if (errors.length > 0) throw errors[0];
}

/** The model in the browser answers one request at a time. */
export function concurrencyAmong(connections: Connection[], wanted: number): number {
  return connections.some(({ kind }) => kind === "browser") ? 1 : wanted;
}
