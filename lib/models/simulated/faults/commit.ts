import { writeJson } from "@/lib/json/write";
import type { FaultId } from "@/lib/session/types";
import type { Attempt } from "../attempt";
import type { Fault, Intent } from "./mistake";
import { undeclaredParameter, unknownTool } from "./names";
import { concatenated, doubleEncoded, duplicateKey, empty, truncated } from "./syntax";
import {
  noSource,
  nullForOptional,
  quotedArray,
  quotedBoolean,
  quotedNumber,
  unsafeInteger,
  wrongType,
} from "./values";

/** How a response holds arguments. In `optional-text`, no text at all means no arguments. */
export type Carrier = "text" | "optional-text" | "object";

/** What the model was told to get wrong, and what the format lets it. */
export interface FaultOrder {
  id: FaultId;
  carrier: Carrier;
}

/** A repeated call has nothing wrong in it: the fault is in the reaction to its result. */
const FAULTS_IN_A_CALL: Record<Exclude<FaultId, "repeated-call">, Fault> = {
  "quoted-boolean": quotedBoolean,
  "quoted-number": quotedNumber,
  "quoted-array": quotedArray,
  "wrong-type": wrongType,
  "undeclared-parameter": undeclaredParameter,
  "unknown-tool": unknownTool,
  "null-for-optional": nullForOptional,
  truncated,
  "double-encoded": doubleEncoded,
  concatenated,
  empty,
  "duplicate-key": duplicateKey,
  "unsafe-integer": unsafeInteger,
  "no-source": noSource,
};
const NEEDS_TEXT = new Set<FaultId>(["truncated", "double-encoded", "concatenated", "empty"]);

/** The attempt with the fault in it, or as it was with a remark on why that cannot be. */
export function commit({ id, carrier }: FaultOrder, ordinary: Attempt, intent: Intent): Attempt {
  if (id === "repeated-call") return ordinary;
  const mistake = formatObstacle({ id, carrier }) ?? FAULTS_IN_A_CALL[id](intent);
  if (typeof mistake === "string") {
    return { ...ordinary, remark: `I could not commit the fault \`${id}\`: ${mistake}. This is the ordinary call.` };
  }
  const { name = intent.name, argumentsText = ordinary.call.argumentsText, cutOff, isExplainedBy } = mistake;
  const corrected = { name: intent.name, argumentsText: writeJson(mistake.mended ?? intent.values) };
  return {
    ...ordinary,
    call: { name, argumentsText, cutOff },
    reasons: [...ordinary.reasons, `I was told to commit the fault \`${id}\`, so I ${mistake.account}.`],
    fault: { corrected, isExplainedBy },
  };
}

function formatObstacle({ id, carrier }: FaultOrder): string | undefined {
  if (carrier === "object" && NEEDS_TEXT.has(id)) return "this response carries arguments as an object, not as text";
  if (carrier === "optional-text" && id === "empty") return "in this format an empty stream of arguments is normal";
  return undefined;
}
