import type { JsonSource } from "@/lib/json/source";
import { isInOtherScript, isNumeral, type Mentions, tokensOf } from "./mentions";

/** Parameters whose text the model is meant to compose. */
const COMPOSED_KEY =
  /^q$|query|search|keyword|text|body|content|message|subject|title|summary|description|comment|note|reason|prompt|question|answer|thought|code$|command|sql|expression|pattern|label|tag/i;
const MOST_WORDS = 3;
const LONGEST_VALUE = 100;
const DATE_OR_TIME = /^\d{4}-\d\d|^\d\d?[/.-]\d\d?[/.-]\d\d|^\d\d?:\d\d/;
/** Codes that a model knows for a name that was given: USD, fr, en-GB, AAPL, Europe/Paris. */
const KNOWN_CODE = /^(?:[A-Z]{1,5}|[a-z]{1,3}|[a-z]{2}[-_][A-Z]{2}|[A-Z][a-z]+\/[A-Z][\w/]+)$/;

/** Whether nothing accounts for a number or a string. In doubt, something does. */
export function isInvented(value: JsonSource, key: string, sources: Mentions[]): boolean {
  const hasWord = (word: string): boolean => sources.some((source) => source.hasWord(word));
  // One of a thing is seldom spelt out.
  const hasNumber = (number: number): boolean => number === 1 || sources.some((source) => source.hasNumber(number));
  const isMentioned = (token: string): boolean => (isNumeral(token) ? hasNumeral(token) : hasWord(token));
  const hasNumeral = (token: string): boolean => {
    const number = Number(token.replaceAll(",", ""));
    return token === "00" || Number.isNaN(number) || hasNumber(number);
  };

  const text = value.string;
  if (text === undefined) return !hasNumber(Number(value.text));
  if (text.length > LONGEST_VALUE || COMPOSED_KEY.test(key) || KNOWN_CODE.test(text)) return false;
  if (text.split(/\s+/).length > MOST_WORDS || /^(true|false)$/i.test(text)) return false;
  const tokens = tokensOf(text);
  if (DATE_OR_TIME.test(text)) return !sources.some((source) => source.hasTime) && !tokens.every(isMentioned);
  if (tokens.length === 0) return false;
  // An address or an id is wrong if any of it is, while a name is often completed: "Paris, France".
  if (/^[^\s@]+@[^\s@]+$/.test(text)) return !tokens.every(isMentioned);
  const numerals = tokens.filter(isNumeral);
  if (numerals.length > 0) return !numerals.some(isMentioned);
  const mayBeTranslated = isInOtherScript(text) || sources.some((source) => source.hasOtherScript);
  return !mayBeTranslated && !tokens.some(isMentioned);
}
