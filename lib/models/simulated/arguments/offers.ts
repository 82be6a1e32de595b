import type { Span } from "@/lib/json/span";
import { RawJson } from "@/lib/json/write";
import { scalarText } from "../exact-json";
import { dayOf, isoDate, isRelativeDate, timeOfDay } from "../language/dates";
import type { Mention } from "../language/literals";
import type { Message } from "../language/message";
import { inSymbols, numberLiteral, withoutNoise } from "../language/numbers";
import { stemOf, termsOf } from "../language/words";
import { fits, formatOf, patternOf } from "../schema/constraints";
import type { Role, Slot } from "./slots";

/** A value that the message has for a slot. */
export interface Offer {
  mention: Mention;
  value: unknown;
  /** How well the kind of mention suits the slot, before the words around it are weighed. */
  affinity: number;
  /** More text that went into the value, such as the day that goes with a time. */
  also?: Span;
}

/** What offers are made from. */
export interface Scene {
  message: Message;
  mentions: Mention[];
  today: Date;
}

/** From here up, a mention's form alone says that it is meant for the slot. */
export const UNMISTAKABLE = 4;

const NAMED = { quoted: 2.5, name: 2.5, phrase: 1 };
const AFFINITIES: Partial<Record<Role, Partial<Record<Mention["kind"], number>>>> = {
  number: { number: 2 },
  email: { email: 5, name: 0.5 },
  url: { url: 5, path: 1 },
  path: { path: 5, quoted: 2, url: 1, id: 1, name: 0.5, phrase: 0.5 },
  id: { id: 4, number: 2.5, quoted: 2, email: 1, name: 0.5 },
  date: { date: 4 },
  time: { time: 4 },
  moment: { time: 4.5, date: 4 },
  currency: { ...NAMED, currency: 3 },
  region: { ...NAMED, name: 2 },
  place: { ...NAMED, name: 3, path: 2, id: 1, number: 0.2 },
  person: { ...NAMED, email: 4, id: 2, number: 0.2 },
  expression: { expression: 9, quoted: 3, speech: 2 },
  code: { sql: 9, quoted: 5, speech: 4 },
  query: { sql: 9, quoted: 4, speech: 2, expression: 0.5 },
  title: { quoted: 3.5, speech: 1 },
  body: { quoted: 3.5, speech: 8 },
  other: {
    ...NAMED,
    id: 2,
    path: 2,
    url: 2,
    email: 2,
    sql: 2,
    expression: 0.8,
    speech: 0.6,
    date: 0.5,
    time: 0.5,
    number: 0.5,
  },
};

const SECONDS_IN = new Map(
  Object.entries({ second: 1, sec: 1, minute: 60, min: 60, hour: 3600, day: 86_400 }).map(([unit, seconds]) => [
    stemOf(unit),
    seconds,
  ]),
);
const CURRENCY_CODES = new Map(
  Object.entries({
    dollar: "USD",
    $: "USD",
    euro: "EUR",
    "€": "EUR",
    pound: "GBP",
    "£": "GBP",
    yen: "JPY",
    "¥": "JPY",
  }),
);

/** The mentions that could fill a slot, each as a value that fits its schema. */
export function offersFor(slot: Slot, scene: Scene): Offer[] {
  const isPatterned = patternOf(slot.shape) !== undefined;
  return scene.mentions.flatMap((mention) => {
    const suited = AFFINITIES[slot.role]?.[mention.kind];
    // A pattern says more than a name does, so whatever matches one is a candidate.
    const affinity = isPatterned && mention.kind !== "phrase" ? Math.max(suited ?? 0, 3) : suited;
    if (affinity === undefined) return [];
    const also = slot.role === "moment" && mention.kind === "time" ? nearestDate(mention, scene) : undefined;
    const value = spellings(slot, mention, also, scene).find((spelling) => fits(slot.shape, spelling));
    return value === undefined ? [] : [{ mention, value, affinity, also }];
  });
}

/** The ways to write a mention, best first. */
function spellings(slot: Slot, mention: Mention, date: Mention | undefined, scene: Scene): unknown[] {
  const { kind, text } = mention;
  if (kind === "number" && (slot.role === "number" || slot.shape.type === "any"))
    return numberSpellings(slot, mention, scene);
  if (kind === "date") return dateSpellings(slot, text, scene.today);
  if (kind === "time") return timeSpellings(slot, text, date?.text, scene.today);
  if (kind === "id" && slot.role === "id") return [text.replace(/^#/, ""), text, text.toUpperCase()];
  if (kind === "expression") return [inSymbols(text)];
  if (kind === "speech") return [text.replace(/^["“']([^"“”]*)["”']\.?$/, "$1")];
  if (kind === "url" && !text.includes("://") && slot.role === "url") return [`https://${text}`];
  const code = slot.role === "currency" ? CURRENCY_CODES.get(text.toLowerCase().replace(/s$/, "")) : undefined;
  return [code ?? text, text.toUpperCase(), text.toLowerCase()];
}

function numberSpellings(slot: Slot, mention: Mention, { message }: Scene): unknown[] {
  const literal = numberLiteral(mention.text);
  const given = SECONDS_IN.get(message.wordsAfter(mention, 1)[0]?.stem ?? "");
  const units = [...slot.nameStems, ...termsOf(slot.description)].filter((stem) => stem !== "min");
  const wanted = units.map((stem) => SECONDS_IN.get(stem)).find(Boolean);
  if (given && wanted && given !== wanted) return [withoutNoise((Number(literal) * given) / wanted)];
  if (slot.shape.options) return slot.shape.options.filter((option) => scalarText(option) === literal);
  return [new RawJson(slot.shape.type === "integer" ? literal.replace(/\.0+$/, "") : literal)];
}

/** Without a clock "tomorrow" is safest left as it is, unless the schema asks for a calendar date. */
const wantsIso = (slot: Slot): boolean => formatOf(slot.shape) !== "" || /iso|yyyy|rfc/i.test(slot.description);

function dateSpellings(slot: Slot, text: string, today: Date): unknown[] {
  const day = isoDate(text, today);
  const iso = day ? [day, `${day}T00:00:00Z`] : [];
  return isRelativeDate(text) && !wantsIso(slot) ? [text, ...iso] : [...iso, text];
}

function timeSpellings(slot: Slot, text: string, date: string | undefined, today: Date): unknown[] {
  const time = timeOfDay(text);
  if (!time) return [];
  const full = `${time.clock}:${time.seconds}`;
  const zoned = full + (time.zone ?? "Z");
  if (slot.role !== "moment" || (!date && !wantsIso(slot))) return [time.clock, full, zoned];
  if (date && isRelativeDate(date) && !wantsIso(slot)) return [`${date} ${time.clock}`];
  const day = date ? isoDate(date, today) : dayOf(today);
  return day ? [`${day}T${time.zone || formatOf(slot.shape) ? zoned : full}`] : [];
}

function nearestDate(time: Mention, { mentions }: Scene): Mention | undefined {
  const distance = ({ start, end }: Span): number => Math.max(start - time.end, time.start - end);
  return mentions.filter(({ kind }) => kind === "date").sort((a, b) => distance(a) - distance(b))[0];
}
