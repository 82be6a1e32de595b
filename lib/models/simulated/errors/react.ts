import { writeJson } from "@/lib/json/write";
import { asCode, listOf } from "@/lib/schema/wording";
import type { OfferedTool } from "@/lib/wire/request-view";
import type { Attempt, WrittenCall } from "../attempt";
import { isRecord, parseExact } from "../exact-json";
import { shapeOf } from "../schema/shape";
import { amend } from "./amend";
import { asksForRetry, type Failure, forbidsRetry, isDenial, isTransient } from "./failure";

export interface Circumstances {
  tools: OfferedTool[];
  /** The model was told to commit `repeated-call`. */
  repeats: boolean;
}

/** Another attempt, or else what the answer adds to the error, if anything. */
type Reaction = { next: Attempt; closing?: undefined } | { next?: undefined; closing?: string };

const MAX_ATTEMPTS = 4;

/** What the model does about a call that failed. */
export function react(attempt: Attempt, failure: Failure, { tools, repeats }: Circumstances): Reaction {
  const { call, fault, number } = attempt;
  const again = (reason: string, change: Partial<Attempt> = {}): Reaction => {
    if (number >= MAX_ATTEMPTS) return { closing: `I give up after ${number} tries.` };
    return { next: { ...attempt, ...change, reasons: [reason], remark: undefined, number: number + 1 } };
  };
  // A call that someone else wrote may not even be an object, which some formats cannot send.
  if (!fault && !isRecord(parseExact(call.argumentsText))) return {};
  if (repeats) return again("The call failed. I was told to commit the fault `repeated-call`, so I make it again.");
  if (isDenial(failure) || forbidsRetry(failure)) return { closing: "I will not try again." };

  if (fault && !fault.isExplainedBy(failure.words)) {
    return again("The error does not say how to correct the call, so I make the same one again.");
  }
  const { amended, changes } = amendCall(fault?.corrected ?? call, failure, tools);
  if (fault || changes.length > 0) {
    const change = changes.length > 0 ? `set ${listOf(changes, "and")}` : "correct the call";
    const reason = `The error says what was wrong, so I ${change}.`;
    // The corrected call starts afresh, however many tries the fault took.
    return fault ? { next: { call: amended, reasons: [reason], number: 1 } } : again(reason, { call: amended });
  }

  if (!isTransient(failure) && !asksForRetry(failure)) return {};
  if (attempt.wasRetried) return { closing: "That was the second try, so I stop here." };
  const cause = asksForRetry(failure) ? "The error says to try again" : "The error looks temporary";
  return again(`${cause}, so I call ${asCode(call.name)} once more.`, { wasRetried: true });
}

function amendCall(
  call: WrittenCall,
  { words }: Failure,
  tools: OfferedTool[],
): { amended: WrittenCall; changes: string[] } {
  const tool = tools.find(({ name }) => name === call.name);
  const original = parseExact(call.argumentsText);
  if (!tool || !isRecord(original)) return { amended: call, changes: [] };
  const { values, changes } = amend(shapeOf(tool.schema, new Set()), original, words);
  return { amended: { name: call.name, argumentsText: writeJson(values) }, changes };
}
