import { formatCount } from "@/lib/schema/wording";
import { isList, isText, type Value } from "./values";

const LONGEST = { base: 4_000_000, perInputCharacter: 8 };
const WORK = { base: 200_000_000, perInputCharacter: 200 };
/** In units of work, of which handling one character is one. */
const STEP_COST = 40;
const ITEM_COST = 40;

/** The template went past a limit. */
export class TemplateStopped extends Error {}

/** What a template may spend on a request of some size. Ending its worker bounds its time, and this its memory. */
export class Budget {
  private readonly longest: number;
  private work: number;

  constructor(inputLength: number) {
    this.longest = LONGEST.base + LONGEST.perInputCharacter * inputLength;
    this.work = WORK.base + WORK.perInputCharacter * inputLength;
  }

  step(): void {
    this.spend(STEP_COST);
  }

  /** For a value that is read or written whole. */
  handle(value: Value): void {
    if (isText(value)) this.write(value.value.length);
    else if (isList(value)) this.makeItems(value.value.length);
  }

  write(length: number): void {
    this.allowLength(length);
    this.spend(length);
  }

  makeItems(count: number): void {
    this.spend(count * ITEM_COST);
  }

  allowLength(length: number): void {
    if (length <= this.longest) return;
    throw new TemplateStopped(
      `it writes more than ${formatCount(this.longest)} characters, the limit for this request`,
    );
  }

  private spend(work: number): void {
    this.work -= Math.max(0, work);
    if (this.work < 0) throw new TemplateStopped("it does far more work than this request needs, and may never end");
  }
}
