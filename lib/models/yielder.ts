/** Lets timers, messages and input through. */
export const nextTask = (): Promise<void> => new Promise((resume) => setTimeout(resume));

/** For a long loop to await at each round. It waits for the next task only once the loop has run for `everyMs`. */
export function yielder(everyMs: number): () => Promise<void> {
  let lastYield = performance.now();
  return async () => {
    if (performance.now() - lastYield < everyMs) return;
    await nextTask();
    lastYield = performance.now();
  };
}
