import type { Finding } from "../finding";
import { findLeakedCalls } from "./leaked-calls";
import { EXAMPLE_TOOLS, type TextRule } from "./subject";

export function findingsOfExample(_rule: TextRule, example: string): Finding[] {
  return findLeakedCalls(example, EXAMPLE_TOOLS).findings;
}
