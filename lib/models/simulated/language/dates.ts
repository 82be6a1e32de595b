import { CREATED } from "@/lib/wire/reply";

const DAY_MS = 86_400_000;
const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const WEEKDAYS = "sunday monday tuesday wednesday thursday friday saturday".split(" ");
const DAYS_FROM_TODAY: Record<string, number> = { yesterday: -1, today: 0, tonight: 0, tomorrow: 1, "next week": 7 };

const MONTH =
  "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)";
const DAY = String.raw`\d{1,2}(?:st|nd|rd|th)?`;
const ISO_DATE = String.raw`\b\d{4}-\d\d-\d\d(?!\d)`;
const WRITTEN_DATE = String.raw`\b(?:${MONTH}\.? ${DAY}|${DAY} (?:of )?${MONTH})(?:,? \d{4})?\b`;
const RELATIVE_DATE = String.raw`\b(?:${Object.keys(DAYS_FROM_TODAY).join("|")}|(?:(?:next|this|last) )?(?:${WEEKDAYS.join("|")}))\b`;

export const DATE = new RegExp(`${ISO_DATE}|${WRITTEN_DATE}|${RELATIVE_DATE}`, "gi");
export const TIME =
  /\b\d{1,2}(?::\d\d)? ?[ap]m\b|(?:\b|(?<=\d)T)\d{1,2}:\d\d(?::\d\d)?(?:Z|(?<=T.{5,8})[+-]\d\d:\d\d)?|\bnoon\b|\bmidnight\b/gi;

/** There is no clock, so today is the first date in the system prompt, or else the day that every response carries. */
export function todayIn(system: string): Date {
  const fallback = new Date(CREATED * 1000);
  const [stated] = new RegExp(`${ISO_DATE}|${WRITTEN_DATE}`, "i").exec(system) ?? [];
  return new Date((stated && isoDate(stated, fallback)) || fallback);
}

export const isRelativeDate = (text: string): boolean => !/\d/.test(text);

export const dayOf = (date: Date): string => date.toISOString().slice(0, 10);

/** YYYY-MM-DD for a match of `DATE`, unless there is no such day. */
export function isoDate(text: string, today: Date): string | undefined {
  const lower = text.toLowerCase();
  if (isRelativeDate(lower)) return dayOf(new Date(today.getTime() + daysAway(lower, today) * DAY_MS));
  const numbers = (lower.match(/\d+/g) ?? []).map(Number);
  const namedMonth = MONTHS.findIndex((month) => lower.includes(month)) + 1;
  const [year = 0, month = 0, day = 0] =
    namedMonth > 0 ? [numbers[1] ?? today.getUTCFullYear(), namedMonth, numbers[0]] : numbers;
  const date = new Date(Date.UTC(year, month - 1, day));
  return date.getUTCMonth() === month - 1 ? dayOf(date) : undefined;
}

function daysAway(lower: string, today: Date): number {
  const weekday = WEEKDAYS.findIndex((name) => lower.endsWith(name));
  if (weekday === -1) return DAYS_FROM_TODAY[lower] ?? 0;
  const ahead = (weekday - today.getUTCDay() + 7) % 7;
  return lower.startsWith("last") ? ahead - 7 : ahead || 7;
}

interface TimeOfDay {
  /** HH:MM */
  clock: string;
  seconds: string;
  zone?: string;
}

/** Reads a match of `TIME`, unless there is no such time. */
export function timeOfDay(text: string): TimeOfDay | undefined {
  const digits = text.toUpperCase().replace("NOON", "12").replace("MIDNIGHT", "0");
  const [, written, minutes = "00", seconds = "00", half, zone] =
    /(\d+)(?::(\d\d))?(?::(\d\d))? ?([AP]M)?(.+)?/.exec(digits) ?? [];
  const hours = half ? (Number(written) % 12) + (half === "PM" ? 12 : 0) : Number(written);
  if (hours > 23 || Number(minutes) > 59 || Number(seconds) > 59) return undefined;
  return { clock: `${String(hours).padStart(2, "0")}:${minutes}`, seconds, zone };
}
