import { type AcceptedCall, acceptedCalls, isOmission } from "@/lib/import/bfcl/accepted-calls";
import type { BfclCase } from "@/lib/import/bfcl/types";
import { listOf } from "@/lib/schema/wording";

/** What passes, a call to a line, with the names that the model is offered. */
export function expectedWords({ expected, functions }: BfclCase): string {
  if (expected.kind === "no-call") return "Expected: no call.";
  if (expected.kind === "any-call") return "Expected: at least one call.";
  const sentNames = new Map(functions.map(({ name, sentName }) => [name, sentName]));
  const lines = acceptedCalls(expected.groundTruth).map((call) => `${sentNames.get(call.name)}(${accepted(call)})`);
  return lines.length === 1 ? `Expected: ${lines[0]}` : ["Expected, in any order:", ...lines].join("\n");
}

function accepted({ parameters }: AcceptedCall): string {
  const described = parameters.members.map(([name, { items }]) => {
    const values = items.map((value) => (isOmission(value) ? "left out" : value.compact));
    return `${name}: ${listOf(values, "or")}`;
  });
  return described.join("; ");
}
