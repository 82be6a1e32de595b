import { isSamePath } from "@/lib/json/path";
import type { JsonPath } from "@/lib/json/source";
import { isObject } from "@/lib/json/value";
import { shortList } from "@/lib/schema/describe";
import type { Violation } from "@/lib/schema/validate";
import { pathOf, type Visit } from "@/lib/schema/walk";
import { asCode } from "@/lib/schema/wording";
import type { Fix } from "../finding";
import { nearestName } from "../nearest-name";
import { nameOf, quoted } from "../sentences";
import { type CallRule, type CallSubject, MOST_FINDINGS } from "./subject";

interface Undeclared {
  path: JsonPath;
  declared: string[];
  nearest?: string;
  isRefused: boolean;
  /** The required parameter that is missing because this one stands in its place. */
  replaces?: Violation;
}

export const undeclared: CallRule = {
  id: "arguments/undeclared",
  severity: "error",
  explanation:
    "The model wrote a parameter that the schema does not declare, often its own spelling of a real one. Where the schema allows extras this is only a warning, but the tool ignores the value and the model believes that it was used. Set `additionalProperties` to `false`, or use the name that the model expects.",
  examples: {
    passing: ['{"query":"cats","filter":{"author":"Ada"}}'],
    failing: ['{"qeury":"cats"}', '{"query":"cats","maxLimit":3}', '{"query":"cats","filter":{"year":1843}}'],
  },
  find: (subject) =>
    undeclaredIn(subject).map((stranger, _, all) => {
      const { path, declared, nearest, isRefused, replaces } = stranger;
      const fix = renaming(stranger, all, subject);
      const names = shortList(declared.map(asCode), "and");
      const fault = isRefused
        ? `${nameOf(path)} must be left out: the schema allows ${names ? `only ${names}` : "no properties"}.`
        : `${nameOf(path)} is not a declared parameter.`;
      const need = replaces ? `, which is required and must be ${replaces.expected}` : "";
      const meant = nearest === undefined ? undefined : `${quoted(nearest)}${need}`;
      const message = meant ? `${fault} The nearest declared name is ${meant}.` : fault;
      if (isRefused || replaces)
        return { path, message, fix, feedback: meant ? `${fault} Did you mean ${meant}?` : fault };
      return {
        path,
        fix,
        severity: "warning",
        message: `${message} The schema lets it through, but the tool may ignore it.`,
      };
    }),
};

/** Not where two keys would get one name, or the key is inside a string that was converted. */
function renaming({ path, nearest }: Undeclared, all: Undeclared[], { source }: CallSubject): Fix | undefined {
  if (nearest === undefined || !source?.at(...path)) return undefined;
  const rivals = all.filter(
    (other) => other.nearest === nearest && isSamePath(other.path.slice(0, -1), path.slice(0, -1)),
  );
  if (rivals.length > 1) return undefined;
  return { title: `Rename it to ${quoted(nearest)}`, edits: [{ op: "rename", path, key: nearest }] };
}

export function undeclaredIn({ assessment, visits }: CallSubject): Undeclared[] {
  if (!assessment) return [];
  const { violations, isRefused } = assessment.remaining;
  const found: Undeclared[] = [];
  for (const visit of visits) {
    if (found.length > MOST_FINDINGS) break;
    const { shape, within } = visit;
    if (typeof within?.step !== "string" || shape.places.length > 0 || !listsItsMembers(within.parent)) continue;
    const { parent, step } = within;
    const declared = parent.shape.declaredNames;
    if (declared.includes(step)) continue;
    const path = pathOf(visit);
    const nearest = nearestName(
      step,
      declared.filter((name) => !parent.value.at(name)),
    );
    const nearestPath = nearest === undefined ? undefined : path.with(-1, nearest);
    const replaces = nearestPath && violations.find((violation) => isSamePath(violation.path, nearestPath));
    found.push({ path, declared, nearest, replaces, isRefused: isClosed(parent) && isRefused(path) });
  }
  return found;
}

const isClosed = ({ shape }: Visit): boolean =>
  shape.parts.some(({ schema }) => schema.additionalProperties === false || schema.unevaluatedProperties === false);

/** A map, or an object that declares nothing, takes any key. At the top, empty `properties` means no parameters. */
function listsItsMembers(object: Visit): boolean {
  const schemas = object.shape.parts.map(({ schema }) => schema);
  const isMap = schemas.some(
    ({ patternProperties, propertyNames, additionalProperties, unevaluatedProperties }) =>
      patternProperties || propertyNames || isObject(additionalProperties) || isObject(unevaluatedProperties),
  );
  if (isMap || !object.shape.allows(object.value)) return false;
  if (isClosed(object)) return true;
  if (object.shape.hasOpenBranch) return false;
  if (object.shape.declaresProperties) return true;
  return !object.within && schemas.some(({ properties, additionalProperties }) => properties && !additionalProperties);
}
