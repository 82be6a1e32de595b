import { writeJson } from "@/lib/json/write";
import { asCode } from "@/lib/schema/wording";
import { asksFor, endsOf } from "../errors/mentions";
import { splitIdentifier } from "../language/words";
import { capitalised } from "../prose";
import type { Fault, Intent, Mistake } from "./mistake";

// Faults in the name of a tool or a parameter.

const isIn = (words: string, name: string): boolean => endsOf(words, name).length > 0;

/** The other way of joining the words, or else the other number: `getWeather` for `get_weather`, `units` for `unit`. */
function nearMiss(name: string, taken: string[]): string {
  const [first = "", ...rest] = splitIdentifier(name).map((word) => word.toLowerCase());
  const rejoined = rest.length > 0 ? [first + rest.map(capitalised).join(""), [first, ...rest].join("_")] : [];
  const recounted = /.s$/.test(name) ? name.slice(0, -1) : `${name.replace(/(?<=[^aeiou])y$/, "ie")}s`;
  const known = new Set([name, ...taken]);
  let miss = [...rejoined, recounted].find((candidate) => !known.has(candidate)) ?? name;
  for (let version = 2; known.has(miss); version++) miss = `${name}_v${version}`;
  return miss;
}

export const unknownTool: Fault = ({ name, offeredNames }) => {
  const miss = nearMiss(name, offeredNames);
  return {
    name: miss,
    account: `call ${asCode(miss)} instead of ${asCode(name)}`,
    isExplainedBy: (words) => isIn(words, name),
  };
};

export const undeclaredParameter: Fault = (intent) => {
  const { shape, values } = intent;
  const filled = shape.members.filter(({ name }) => Object.hasOwn(values, name));
  // Misspelling an optional one is the quiet case: the call can still fit the schema.
  const member = filled.find(({ required }) => !required) ?? filled[0];
  const declared = shape.members.map(({ name }) => name);
  if (!member) return extraParameter(intent, declared);
  const miss = nearMiss(member.name, declared);
  const renamed = Object.entries(values).map(([name, value]) => [name === member.name ? miss : name, value]);
  return {
    argumentsText: writeJson(Object.fromEntries(renamed)),
    account: `write ${asCode(miss)} instead of ${asCode(member.name)}`,
    isExplainedBy: (words) => isIn(words, miss) || asksFor(words, member.name),
  };
};

function extraParameter({ values }: Intent, declared: string[]): Mistake {
  const extra = declared.includes("verbose") ? nearMiss("verbose", declared) : "verbose";
  return {
    argumentsText: writeJson({ ...values, [extra]: true }),
    account: `add ${asCode(extra)}, which the tool does not declare`,
    isExplainedBy: (words) => isIn(words, extra) || /\bno (?:arguments|parameters)\b/i.test(words),
  };
}
