import { useEffect, useState } from "react";

/**
 * The answer to `ask`, which has to be memoised. While a newer question is open, the last answer stays if it was
 * `about` the same thing.
 */
export function useAwaited<Answer>(about: unknown, ask: (() => Promise<Answer>) | undefined): Answer | undefined {
  const [last, setLast] = useState<{ about: unknown; answer: Answer }>();
  useEffect(() => {
    let isCurrent = true;
    ask?.().then((answer) => isCurrent && setLast({ about, answer }));
    return () => {
      isCurrent = false;
    };
  }, [about, ask]);
  return ask && last?.about === about ? last?.answer : undefined;
}
