// What the packer and the unpacker agree on. Links in the wild depend on every value: see docs/link-format.md.

/** Never part of UTF-8 or of a number on a tape. */
export const SECTION_END = 0xff;

/** An array whose first item is a string that starts with this is an instruction. */
const INSTRUCTION_MARK = "#";
export const PLAIN_ARRAY = "#array";
export const NUMBER_LIST = "#numbers";
export const EARLIER_STRING = "#again";
export const JOINED_STRING = "#join";

/** Strings of this length or more are numbered as they are met, for `EARLIER_STRING`. */
export const LONG_STRING = 128;

export const COUNTER_COLUMN = 0;
export const NOISE_COLUMN = 1;

/** Text that is the same in every row, a column with its cells' text joined, or a column that is all on tapes. */
export type Field = string | [string] | typeof COUNTER_COLUMN | typeof NOISE_COLUMN;
export type Table = [rows: number, ...fields: Field[]];

export function isInstruction(items: readonly unknown[]): boolean {
  return typeof items[0] === "string" && items[0].startsWith(INSTRUCTION_MARK);
}

/** On the tape of lengths, a cell that is the next word. Any other cell is its length plus one. */
export const ONE_WORD = 0;

const WORD = / ?[A-Za-z]{1,24}|./sy;

/** Models mostly stream a word at a time, so this is the likely end of a cell. */
export function endOfWord(text: string, start: number): number {
  WORD.lastIndex = start;
  return WORD.test(text) ? WORD.lastIndex : start;
}
