import { scalarText } from "../exact-json";
import type { Shape } from "../schema/shape";

const NAME_CHARACTER = /[\p{L}\d_]/u;

const TYPE_WORDS = new Map(
  Object.entries({
    integer: /\b(?:int|integers?|numbers?|numeric|digits)\b/i,
    number: /\b(?:int|integers?|numbers?|numeric|digits|float|decimal)\b/i,
    boolean: /\b(?:bool|booleans?|true or false)\b/i,
    array: /\b(?:arrays?|lists?)\b/i,
    object: /\b(?:objects?|dict|map)\b/i,
    string: /\b(?:str|strings?|text)\b/i,
  }),
);
const REQUEST = /\b(?:required|missing|must|need\w*|expect\w*|use|mean|provide|give|pass|send)\b/i;
export const LEAVE_OUT = /\b(?:omit|remove|drop|without)|\ble(?:ave|ft)\b.{0,40}\bout\b/i;
export const RANGE = /\b(?:between|from|at (?:most|least)|up to|(?:less|more|greater) than|max\w*|min\w*)\W+-?\d/i;

/** Where each use of a name ends, as a whole word and in the same case. */
export function endsOf(text: string, name: string): number[] {
  const ends: number[] = [];
  for (let at = name ? text.indexOf(name) : -1; at !== -1; at = text.indexOf(name, at + name.length)) {
    const end = at + name.length;
    if (!NAME_CHARACTER.test(text.charAt(at - 1) + text.charAt(end))) ends.push(end);
  }
  return ends;
}

/** People write `max_price` as "Max price" too. */
export function mentions(text: string, name: string): boolean {
  const spellings = [name, name.replaceAll("_", " ")];
  return spellings.some((spelling) => endsOf(text.toLowerCase(), spelling.toLowerCase()).length > 0);
}

/** Whether the text asks for the parameter, and does not merely contain its name. */
export const asksFor = (text: string, name: string): boolean => mentions(text, name) && REQUEST.test(text);

export const namesType = (text: string, { type }: Shape): boolean => TYPE_WORDS.get(type)?.test(text) ?? false;

/** Whether the text gives the type, a range or one of the allowed values. */
export function describes(text: string, shape: Shape): boolean {
  const namesOption = shape.options?.some((option) => mentions(text, scalarText(option))) ?? false;
  return namesOption || namesType(text, shape) || RANGE.test(text);
}
