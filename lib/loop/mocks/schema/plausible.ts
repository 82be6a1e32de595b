import type { Random } from "./random";

// Guesses, from a property's name, what a person would expect to read there.

type Maker<Value> = (random: Random) => Value;
type Guess<Value> = [name: RegExp, make: Maker<Value>];

const oneOf =
  (choices: string): Maker<string> =>
  (random) =>
    random.pick(choices.split("|"));
const whole =
  (low: number, high: number): Maker<number> =>
  (random) =>
    random.int(low, high);
const decimal =
  (low: number, high: number, places: number): Maker<number> =>
  (random) =>
    random.int(low * 10 ** places, high * 10 ** places) / 10 ** places;

const firstName = oneOf("Ada|Chen|Elena|Farid|Ines|Kofi|Maya|Noah|Priya|Tomas");
const lastName = oneOf("Berg|Costa|Haddad|Ito|Meyer|Novak|Okafor|Rivera|Shah|Walsh");
const adjective = oneOf("Annual|Basic|Compact|Express|Green|Northern|Premium|Shared|Standard|Weekly");
const noun = oneOf("account|bundle|delivery|guide|invoice|notebook|plan|project|report|service");
const phrase: Maker<string> = (random) => `${adjective(random)} ${noun(random)}`;
const predicate = oneOf("was updated last week|is ready for review|applies to new orders|is available on request");
const sentence: Maker<string> = (random) => `The ${phrase(random).toLowerCase()} ${predicate(random)}.`;
const dateTime: Maker<string> = (random) =>
  new Date(Date.UTC(2025, 0, random.int(1, 365), 0, random.int(0, 1439))).toISOString().replace(".000", "");
const date: Maker<string> = (random) => dateTime(random).slice(0, 10);
const email: Maker<string> = (random) => `${firstName(random)}.${lastName(random)}@example.com`.toLowerCase();
const url: Maker<string> = (random) => `https://example.com/${noun(random)}/${random.int(100, 999)}`;

/** Addresses are all under example.com, which belongs to nobody. */
export const FORMATS: Record<string, Maker<string>> = {
  date,
  "date-time": dateTime,
  email,
  uri: url,
  url,
  hostname: (random) => `${noun(random)}.example.com`,
};

const TEXTS: Guess<string>[] = [
  [/\b(id|sku|code|token|reference|cursor)s?$/, (random) => random.int(36 ** 7, 36 ** 8 - 1).toString(36)],
  [/\bemails?\b/, email],
  [/\b(url|uri|link|href|website)s?\b/, url],
  [/\b(at|time|timestamp)$/, dateTime],
  [/\b(date|day|birthday)s?$/, date],
  [/\bphone\b/, (random) => `+1 202 555 01${random.int(10, 99)}`],
  [/\b(city|cities|town|location|destination|origin)\b/, oneOf("Lisbon|Nairobi|Osaka|Oslo|Paris|Toronto")],
  [/\bcountr(y|ies)\b/, oneOf("Canada|France|Japan|Kenya|Norway|Portugal")],
  [/\b(address|street)\b/, (random) => `${random.int(1, 199)} ${lastName(random)} Street`],
  [/\bcurrency\b/, oneOf("EUR|GBP|JPY|USD")],
  [/\b(language|locale)\b/, oneOf("de|en|es|fr|ja")],
  [/\b(status|state)$/, oneOf("active|pending|completed")],
  [/\b(weather|conditions?|forecast|sky)$/, oneOf("sunny|cloudy|light rain|windy")],
  [/\bcolou?rs?$/, oneOf("blue|green|orange|red")],
  [/\b(first|given) name$/, firstName],
  [/\b(last name|family name|surname)$/, lastName],
  [
    /^(full )?name$|\b(author|customer|user|owner|assignee|sender|recipient)s?( name)?$/,
    (random) => `${firstName(random)} ${lastName(random)}`,
  ],
  [/\b(description|summary|text|content|body|message|snippet|excerpt|note|comment|reason|answer)s?$/, sentence],
  [/\b(tag|type|kind|category|categories|label|keyword)s?$/, noun],
];

const NUMBERS: Guess<number>[] = [
  [/\bids?$/, whole(1000, 99_999)],
  [/\b(lat|latitude)$/, decimal(-60, 60, 4)],
  [/\b(lon|lng|longitude)$/, decimal(-180, 180, 4)],
  [/\b(temp|temperature|celsius)\b/, decimal(-5, 32, 1)],
  [/\b(score|confidence|probability|ratio|relevance|rate)$/, decimal(0, 1, 2)],
  [/\b(rating|stars)$/, decimal(1, 5, 1)],
  [/\b(count|quantity|page|rank)$/, whole(1, 12)],
  [/\b(price|amount|cost|total|balance|fee)\b/, decimal(5, 500, 2)],
  [/\byear$/, whole(2015, 2025)],
  [/\bage$/, whole(18, 80)],
];

function makerFor<Value>(guesses: Guess<Value>[], property: string): Maker<Value> | undefined {
  const words = property.replace(/([a-z])([A-Z])|[\W_]+/g, "$1 $2").toLowerCase();
  return guesses.find(([name]) => name.test(words))?.[1];
}

/** Values to try in place of a generated one, best first. */
export function plausibleValues(property: string, generated: unknown, random: Random): unknown[] {
  if (typeof generated === "string") return [(makerFor(TEXTS, property) ?? phrase)(random), noun(random)];
  if (typeof generated !== "number") return [];
  const guess = (makerFor(NUMBERS, property) ?? decimal(1, 100, 1))(random);
  return [guess, Math.round(guess), Math.abs(Number(generated.toFixed(2))), Number(generated.toFixed(2))];
}
