import type { Mock } from "@/lib/session/types";
import { TIME_LIMIT_MS, TOO_SLOW } from "./mocks/limits";

// When a `Runner` ends the worker that runs users' patterns or code.

export interface TimeLimit {
  ms: number;
  /** What the user is told. */
  tooSlow: string;
}

const CHECK_MS = 2000;
const EXTRA_MS_PER_CHARACTER = 0.003;
/** The sandbox stops a function itself, and then keeps what it printed. This gives it the time to. */
const FUNCTION_GRACE_MS = 1000;

/** The more text `subject` holds, the longer it may take. */
export function checkLimit(subject: unknown): TimeLimit {
  const ms = CHECK_MS + charactersIn(subject) * EXTRA_MS_PER_CHARACTER;
  return { ms, tooSlow: `Checking was stopped after ${Math.round(ms / 1000)} s. A pattern may backtrack without end.` };
}

export function mockLimit(kind: Mock["kind"]): TimeLimit {
  if (kind === "function") return { ms: TIME_LIMIT_MS + FUNCTION_GRACE_MS, tooSlow: TOO_SLOW.function };
  return { ms: TIME_LIMIT_MS, tooSlow: kind === "schema" ? TOO_SLOW.schema : TOO_SLOW.cases };
}

function charactersIn(value: unknown): number {
  if (typeof value === "string") return value.length;
  if (typeof value !== "object" || value === null) return 0;
  return Object.values(value).reduce((sum: number, member) => sum + charactersIn(member), 0);
}
