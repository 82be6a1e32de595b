import type { JsonSource } from "@/lib/json/source";

/** How a run ended, as the code inside the sandbox tells it. */
export type Report =
  { ending: "returned" | "threw"; text: string } | { ending: "nothing" } | { ending: "printed-arguments" };

/**
 * Runs inside the sandbox. It gives a function of the mock's body, the arguments, the call's number and `print`, which
 * promises a `Report` as JSON, and rejects with any fault that was not thrown on purpose.
 */
export const HARNESS = String.raw`(body, args, callNumber, print) => {
  const mark = "bigint" + Math.random().toString(36).slice(2);
  const marked = new RegExp('"' + mark + '(-?\\d+)"', "g");
  const stringify = JSON.stringify;
  let hasBigInts = false;
  BigInt.prototype.toJSON = function () {
    hasBigInts = true;
    return mark + this;
  };
  const toJson = (JSON.stringify = (...given) => {
    const text = stringify(...given);
    return hasBigInts ? text?.replace(marked, "$1") : text;
  });

  // The engine throws these too, and only those that the code made itself are deliberate.
  const made = new WeakSet();
  const remember = (error) => (made.add(error), error);
  const faults = [TypeError, RangeError, ReferenceError, SyntaxError, URIError, InternalError];
  for (const fault of faults) {
    globalThis[fault.name] = new Proxy(fault, {
      construct: (...given) => remember(Reflect.construct(...given)),
      apply: (...given) => remember(Reflect.apply(...given)),
    });
  }
  const isFault = (error) => error == null || (faults.some((fault) => error instanceof fault) && !made.has(error));

  const shown = (value) => {
    try {
      return typeof value === "object" && !(value instanceof Error) ? toJson(value) : String(value);
    } catch {
      return String(value);
    }
  };
  const log = (...values) => print(values.map(shown).join(" "));
  globalThis.console = { log, info: log, warn: log, error: log, debug: log };

  // A function that takes the arguments one by one joins their object into its text.
  let wereJoined = false;
  if (typeof args === "object" && args !== null && !Array.isArray(args)) {
    Object.defineProperty(args, Symbol.toPrimitive, { value: () => ((wereJoined = true), "[object Object]") });
  }

  const textOf = (value) => (typeof value === "string" ? value : toJson(value));
  return (async () => {
    try {
      let value = await body(args, { callNumber }, {});
      if (typeof value === "function") value = await value(args, { callNumber });
      if (value instanceof Error) throw remember(value);
      const text = textOf(value);
      if (wereJoined && text?.includes("[object Object]")) return stringify({ ending: "printed-arguments" });
      return stringify(text === undefined ? { ending: "nothing" } : { ending: "returned", text });
    } catch (error) {
      if (isFault(error)) throw error;
      return stringify({ ending: "threw", text: error instanceof Error ? error.message || error.name : shown(error) });
    }
  })();
}`;

/** The body starts on the first line, so that errors have the right line numbers. */
export const wrapBody = (body: string): string => `(async function (args, { callNumber }, module) {{${body}\n}})`;

/** The arguments as JavaScript, in which a whole number that would be rounded is a BigInt. */
export function literalOf(value: JsonSource): string {
  if (value.type === "array") return `[${value.items.map(literalOf).join(",")}]`;
  if (value.type === "object") {
    // In brackets, `__proto__` is a key like any other.
    return `{${value.members.map(([key, member]) => `[${JSON.stringify(key)}]:${literalOf(member)}`).join(",")}}`;
  }
  const wouldRound = /^-?\d+$/.test(value.text) && !Number.isSafeInteger(Number(value.text));
  return wouldRound ? `${value.text}n` : value.text;
}
