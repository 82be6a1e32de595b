import { toolChecker } from "@/lib/browser/workers/tool-checker";
import { type ContractTerms, rowAsCall, whyUnchecked } from "@/lib/rules/contract";
import type { Verdict } from "@/lib/rules/verdict";

export interface Contract extends ContractTerms {
  payloads: string[];
}

export interface CheckedRows {
  /** For each payload in order, up to a `problem`. */
  verdicts: Verdict[];
  problem?: string;
}

/** Checks that had to be stopped, by patterns and payload. Trying one again would take as long, at every keystroke. */
const stopped = new Map<string, string>();
let last: Promise<unknown> = Promise.resolve();

/** Never rejects. It waits for the work before it, in order to learn from a check that was stopped there. */
export function checkRows(contract: Contract, signal: AbortSignal): Promise<CheckedRows> {
  const checked = last
    .then(() => checkInOrder(contract, signal))
    .catch(({ message }: Error) => ({ verdicts: [], problem: message }));
  last = checked;
  return checked;
}

async function checkInOrder({ payloads, ...terms }: Contract, signal: AbortSignal): Promise<CheckedRows> {
  const patterns = patternsIn(terms.parameters ?? "{}");
  const verdicts: Verdict[] = [];
  for (const payload of payloads) {
    if (signal.aborted) break;
    // A worker that cannot load fails here, where that is not held against the row.
    await toolChecker.ready();
    const key = JSON.stringify([patterns, payload]);
    try {
      if (!stopped.has(key)) {
        verdicts.push(await toolChecker.check("call", rowAsCall(terms, payload)));
      }
    } catch (error) {
      stopped.set(key, (error as Error).message);
    }
    const cause = stopped.get(key);
    if (cause) return { verdicts, problem: `Row ${verdicts.length + 1}: ${cause}` };
  }
  const faultySchema = verdicts.map(whyUnchecked).find(Boolean);
  return faultySchema ? { verdicts: [], problem: faultySchema } : { verdicts };
}

/** The part of a schema that can run for ever. If it has no patterns, that may be any of it. */
function patternsIn(schema: string): unknown {
  const patterns: unknown[] = [];
  JSON.parse(schema, (key, value) => {
    if (key === "pattern" || key === "patternProperties") patterns.push(value);
    return value;
  });
  return patterns.length > 0 ? patterns : schema;
}
