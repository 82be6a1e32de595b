import { formatCount } from "@/lib/schema/wording";
import { isList, isText, type Value } from "./values";

// Each limit grows with the request.
const LONGEST = { base: 4_000_000, perCharacter: 8 };
const STEPS = { base: 20_000_000, perCharacter: 20 };
const BYTES = { base: 300_000_000, perCharacter: 100 };

/** Roughly what a value, and a place in a list, take up. */
const VALUE_BYTES = 64;
const SLOT_BYTES = 8;

/** The template went past a limit. */
export class TemplateStopped extends Error {}

/** What a template may spend. Ending its worker bounds its time, but running out of memory would take the page too. */
export class Budget {
  private readonly longest: number;
  private steps: number;
  private bytes: number;

  constructor(inputLength: number) {
    this.longest = LONGEST.base + LONGEST.perCharacter * inputLength;
    this.steps = STEPS.base + STEPS.perCharacter * inputLength;
    this.bytes = BYTES.base + BYTES.perCharacter * inputLength;
  }

  step(): void {
    if (--this.steps < 0)
      throw new TemplateStopped("it takes far more steps than this request needs, and may never end");
  }

  /** For a value that was made, or a text that is read, which makes a copy of one that was joined. */
  payFor<Made extends Value>(value: Made): Made {
    if (isText(value)) this.payForText(value.value.length);
    else if (isList(value)) this.spend(value.value.length * SLOT_BYTES);
    return value;
  }

  payForText(length: number): void {
    this.allowLength(length);
    this.spend(length);
  }

  payForValues(count: number): void {
    this.spend(count * VALUE_BYTES);
  }

  allowLength(length: number): void {
    if (length <= this.longest) return;
    throw new TemplateStopped(
      `it writes more than ${formatCount(this.longest)} characters, the limit for this request`,
    );
  }

  private spend(bytes: number): void {
    if (bytes > 0) this.bytes -= bytes;
    if (this.bytes < 0)
      throw new TemplateStopped("it makes far more values than this request needs, and may never end");
  }
}
