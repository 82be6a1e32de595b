import { bodyOf } from "@/lib/wire/tool-definition";
import { field, type Located, rootOf, stringIn } from "@/lib/wire/transcript/message";
import type { Transcript } from "@/lib/wire/transcript/transcript";

const DOTTED = /(?<![\w$.\]-])[a-z_]\w*(?:\.[\w$-]+|\.?\[[^[\]]{1,200}\])*/gi;
const STEP = /\[['"]?([^[\]]*?)['"]?\]|[^.[\]]+/g;
const REQUEST_NAMES = /^(body|request|GenerateContentRequest)$/;
const PYDANTIC_LOC = /\bloc\\?['"]?\s*[:=]\s*[[(]((?:[^[\]()'"]|'[^']{0,200}'|"[^"]{0,200}"){1,500})/g;
/** Validators put the member of a union that they tried into the path. */
const UNION_MEMBER = /^(custom|str|constrained-str|[A-Z][a-z]+[A-Z]\w*|.*\[.*)$/;

export const stepsOf = (path: string): string[] => [...path.matchAll(STEP)].map(([step, inside]) => inside ?? step);

/** `('properties', 'x', 0)`, without its brackets. */
export function stepsOfTuple(tuple: string): string[] {
  return [...tuple.matchAll(/'([^']*)'|"([^"\\]*)\\?"|\d+/g)].map(([step, single, double]) => single ?? double ?? step);
}

/** The paths in an error's words. A lone word is one only where the wording makes it so. */
export function pathsIn(words: string): string[][] {
  const located = [...words.matchAll(PYDANTIC_LOC)].map(([, tuple = ""]) => stepsOfTuple(tuple));
  const dotted = [...words.matchAll(DOTTED)].flatMap(({ 0: path, index }) => {
    const before = words.slice(Math.max(0, index - 100), index);
    const steps = stepsOf(path);
    const unknownName = /Unknown name \\*"([^"\\]+)\\*" at \\*'$/.exec(before)?.[1];
    const heads = /(^|": ?")$/.test(before) && words.charAt(index + path.length) === ":";
    const isCalledOne = /(parameter:?|property|field|Invalid( type for| value for| value at)?) ['"`]$/.test(before);
    if (steps.length < 2 && !heads && !isCalledOne) return [];
    return [unknownName ? [...steps, unknownName] : steps];
  });
  return [...located, ...dotted];
}

/** As deep as the request has it. Undefined if it has not even the first step. */
export function followPath(given: string[], transcript: Transcript): Located | undefined {
  const steps = REQUEST_NAMES.test(given[0] ?? "") ? given.slice(1) : given;
  if (transcript.wire !== "gemini" && steps[2] === "function_declarations") {
    // A gateway turns the tools into one list of declarations, in order.
    const tool = transcript.tools?.[Number(steps[3])];
    return tool && descend(definitionOf(tool), steps.slice(4));
  }
  const root = rootOf(transcript.body);
  const owner = [root, field(root, "config")].find((candidate) => candidate && member(candidate, steps[0] ?? ""));
  return owner && descend(owner, steps);
}

/** The object that holds a tool's name and schema. */
export function definitionOf(tool: Located): Located {
  const source = bodyOf(tool.source);
  return source === tool.source ? tool : { source, path: [...tool.path, "function"] };
}

export function descend(start: Located, steps: string[]): Located {
  let place = start;
  for (let at = 0; at < steps.length; at++) {
    const step = steps[at] ?? "";
    const next = member(place, step);
    const isTag = step === stringIn(place, "type") || step === stringIn(place, "role");
    // Google counts the entries of a map: `properties[2].value`.
    const [key] = (steps[at + 1] === "value" && !next && place.source.members[Number(step)]) || [];
    if (key !== undefined) {
      place = member(place, key) ?? place;
      at++;
    } else if (isTag && at + 1 < steps.length && (next?.source.type !== "object" || steps[at + 1] === step)) continue;
    else if (next) place = next;
    else if (!UNION_MEMBER.test(step) && !(step === "0" && place.source.type === "object")) break;
  }
  return place;
}

/** Google's errors spell in snake case what its JSON may spell in camel case. */
function member({ source, path }: Located, step: string): Located | undefined {
  const camelCase = step.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase());
  const keys = source.type === "array" ? [Number(step)] : [step, camelCase];
  for (const key of keys) {
    const value = source.at(key);
    if (value) return { source: value, path: [...path, key] };
  }
  return undefined;
}
