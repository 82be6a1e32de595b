export interface Word {
  text: string;
  lower: string;
  stem: string;
  start: number;
  end: number;
}

export const wordSet = (words: string): Set<string> => new Set(words.trim().split(/\s+/));

/** Words that say nothing about which tool is meant and never stand as a value. */
const STOP_WORDS = wordSet(`
  a about above after again all also am an and any anything are as at be because been before being below between both but
  by can could did do does doing each else for from had has have he her here him his how i if in into is it its just
  let lets like may me might mine more most much many must my near no nor not now of off on once one only onto or other our
  out over per same she should so some something such than that the their them then there these they this those through to too
  under until up us very via vs was we were what whats when where which while who whom whose why will with within without would
  you your d ll m re s t ve don didn doesn isn
  please pls thanks thank hello hi hey ok okay yes great cool nice good well want need know going right instead actually
  given specified specific based using use used`);

export const isStopWord = (lower: string): boolean => STOP_WORDS.has(lower);

const WORD = /[\p{L}\p{M}\d]+/gu;
/** In a message, the full stops of "D.C." and "St. Louis" belong to the name. */
const WORD_OR_ABBREVIATION = /(?:\p{Lu}\.){2,}|(?:St|Mt|Ft)\. \p{Lu}\p{L}*|[\p{L}\p{M}\d]+/gu;
const CASE_CHANGE = /(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/u;

export function wordsIn(text: string): Word[] {
  return Array.from(text.matchAll(WORD_OR_ABBREVIATION), ({ 0: found, index: start }) => {
    const lower = found.toLowerCase();
    return { text: found, lower, stem: stemOf(lower), start, end: start + found.length };
  });
}

/** The words of camelCase, snake_case, dotted.names or plain prose. */
export function splitIdentifier(text: string): string[] {
  return (text.match(WORD) ?? []).flatMap((word) => word.split(CASE_CHANGE));
}

export const stemsOf = (text: string): string[] => splitIdentifier(text).map((word) => stemOf(word.toLowerCase()));

/** The stems of the words that carry meaning. */
export function termsOf(text: string): string[] {
  return splitIdentifier(text)
    .map((word) => word.toLowerCase())
    .filter((word) => !isStopWord(word))
    .map(stemOf);
}

export const stemSet = (words: string): Set<string> => new Set([...wordSet(words)].map(stemOf));

const MAX_STEMMED_LENGTH = 30;
const IRREGULAR_PLURALS = new Map(Object.entries({ children: "child", people: "person", feet: "foot" }));
const ENDING = /^(.{3,}?)(?:ing|ed|(?<=at|ct|rt)(?:ion|or|er))$/;

/** Light stemming: "cities" meets "city", and "calculator" meets "calculating". */
export function stemOf(lower: string): string {
  if (lower.length < 4 || lower.length > MAX_STEMMED_LENGTH || lower === "news") return lower;
  const singular = (IRREGULAR_PLURALS.get(lower) ?? lower).replace(/(?<=..)ie[sd]$/, "y").replace(/(?<![sui])s$/, "");
  const root = ENDING.exec(singular)?.[1] ?? singular;
  return root.replace(/(?<=...)e$/, "").replace(/(?<=..)([b-df-hj-np-rtv-z])\1$/, "$1");
}
