import { useEffect, useState } from "react";

/** With more questions open, their answers are drawn in batches. A frame for each would hold up the next check. */
const MOST_DRAWN_SINGLY = 10;
const BATCH_MS = 30;

let openQuestions = 0;
const batch: (() => void)[] = [];

function drawBatch(): void {
  for (const draw of batch.splice(0)) draw();
}

function drawSoon(draw: () => void): void {
  const isFirst = batch.push(draw) === 1;
  if (openQuestions <= MOST_DRAWN_SINGLY) drawBatch();
  else if (isFirst) setTimeout(drawBatch, BATCH_MS);
}

/**
 * The answer to `ask`, which has to be memoised. While a newer question is open, the last answer stays if it was
 * `about` the same thing.
 */
export function useAwaited<Answer>(about: unknown, ask: (() => Promise<Answer>) | undefined): Answer | undefined {
  const [last, setLast] = useState<{ about: unknown; answer: Answer }>();
  useEffect(() => {
    if (!ask) return;
    let isCurrent = true;
    openQuestions++;
    ask()
      .finally(() => openQuestions--)
      .then((answer) => drawSoon(() => isCurrent && setLast({ about, answer })));
    return () => {
      isCurrent = false;
    };
  }, [about, ask]);
  return ask && last?.about === about ? last?.answer : undefined;
}
