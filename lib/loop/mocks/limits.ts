export const TIME_LIMIT_MS = 2000;
export const MEMORY_LIMIT_MB = 64;

const STOPPED_AFTER = `was stopped after ${TIME_LIMIT_MS / 1000} s`;

/** What to say when each kind that can run for ever has used up its time. */
export const TOO_SLOW = {
  cases: `Matching the cases ${STOPPED_AFTER}. A \`$regex\` may backtrack without end.`,
  schema: `Making data ${STOPPED_AFTER}. The output schema may ask for too much, or a pattern may backtrack without end.`,
  function: `The function ${STOPPED_AFTER}. It may loop without end.`,
};
