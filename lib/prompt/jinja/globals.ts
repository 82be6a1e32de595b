import { formatCount } from "@/lib/schema/wording";
import { type Budget, TemplateStopped } from "./budget";
import { pythonText } from "./python-text";
import { boolean, callable, dict, integer, itemsIn, list, none, text, type Value } from "./values";

/** The limit of Jinja's own sandbox. */
const LONGEST_RANGE = 100_000;

/** The template called `raise_exception`. */
export class TemplateRefusal extends Error {}

/** All that a template can name, beside its variables and the library's `namespace`. */
export function globalValues(now: Date, budget: Budget): Record<string, Value> {
  return {
    true: boolean(true),
    True: boolean(true),
    false: boolean(false),
    False: boolean(false),
    none: none(),
    None: none(),
    range: callable((args) => range(args, budget)),
    dict: callable((sources) => merged(sources, budget)),
    strftime_now: callable(([format]) => text(strftime(now, String(format?.value)))),
    raise_exception: callable(([message = text("")]) => {
      throw new TemplateRefusal(pythonText(message, budget).value);
    }),
  };
}

/** Keyword arguments arrive as one more mapping. */
function merged(sources: Value[], budget: Budget): Value {
  const pairOf = (pair: Value): [string, Value] => {
    const [key, value = none()] = itemsIn(pair);
    return [String(key?.value), value];
  };
  const entries = sources.flatMap((given) =>
    given.value instanceof Map ? [...given.value] : itemsIn(given).map(pairOf),
  );
  budget.payForValues(entries.length);
  return dict(new Map(entries), sources[0]?.source);
}

function range(args: Value[], budget: Budget): Value {
  const numbers = args.map(({ value }) => Number(value));
  const [start = 0, stop = 0, step = 1] = numbers.length === 1 ? [0, ...numbers] : numbers;
  if (step === 0) throw new Error("a range has a step of 0");
  const length = Math.max(0, Math.ceil((stop - start) / step));
  if (length > LONGEST_RANGE) {
    throw new TemplateStopped(`it asks for a range of more than ${formatCount(LONGEST_RANGE)} numbers, the limit`);
  }
  budget.payForValues(length);
  return list(Array.from({ length }, (_, position) => integer(start + position * step)));
}

const twoDigits = (number: number): string => String(number).padStart(2, "0");
// Python's names are English whatever the user's language is.
const named = (date: Date, options: Intl.DateTimeFormatOptions): string => date.toLocaleString("en-US", options);

const DATE_FIELDS: Record<string, (date: Date) => string> = {
  Y: (date) => String(date.getFullYear()),
  y: (date) => twoDigits(date.getFullYear() % 100),
  m: (date) => twoDigits(date.getMonth() + 1),
  d: (date) => twoDigits(date.getDate()),
  H: (date) => twoDigits(date.getHours()),
  I: (date) => twoDigits(date.getHours() % 12 || 12),
  M: (date) => twoDigits(date.getMinutes()),
  S: (date) => twoDigits(date.getSeconds()),
  p: (date) => (date.getHours() < 12 ? "AM" : "PM"),
  B: (date) => named(date, { month: "long" }),
  b: (date) => named(date, { month: "short" }),
  A: (date) => named(date, { weekday: "long" }),
  a: (date) => named(date, { weekday: "short" }),
  "%": () => "%",
};

function strftime(date: Date, format: string): string {
  return format.replace(/%(-?)(.)/g, (place, unpadded: string, letter: string) => {
    const field = DATE_FIELDS[letter]?.(date) ?? place;
    return unpadded ? field.replace(/^0/, "") : field;
  });
}
