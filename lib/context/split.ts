export const SHARES = ["tools", "system", "messages", "results"] as const;

/** The estimated tokens of a request. `messages` includes the model's calls. */
export type Split = Record<(typeof SHARES)[number], number>;

export const totalOf = ({ tools, system, messages, results }: Split): number => tools + system + messages + results;

export const sumOf = (counts: readonly number[]): number => counts.reduce((sum, count) => sum + count, 0);
