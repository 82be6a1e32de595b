import type { TextChange } from "@/lib/json/edit-entries";
import { applyChanges } from "@/lib/json/edit-tree";
import { type JsonPath, type JsonSource, parseStrict } from "@/lib/json/source";
import type { Span } from "@/lib/json/span";
import type { Validated } from "./validate";
import { pathOf, type Visit, walk } from "./walk";

/** A value of the wrong type that plainly means one of the right type. */
export interface Mismatch {
  visit: Visit;
  path: JsonPath;
  /** Absent for a null that means "not given". */
  meant?: JsonSource;
  /** It is inside a string that was itself converted to an array or object. */
  isInsideString?: boolean;
}

interface Coercion {
  /** Outer ones first, so a string that holds an object comes before the mismatches inside it. */
  mismatches: Mismatch[];
  /** The value's text with those spans changed, and no others. */
  text: string;
}

/** Converts only where the validator refused something, so a value that a union accepts stays as it is. */
export function coerce(visits: Visit[], text: string, isRefused: Validated["isRefused"]): Coercion {
  const mismatches: Mismatch[] = [];
  const edits: TextChange[] = [];
  const omitted = new Map<Visit, Set<string | number>>();
  for (const visit of visits) {
    const { value, shape, within } = visit;
    if (!within || shape.allows(value)) continue;
    const path = pathOf(visit);
    if (!isRefused(path)) continue;
    const meant = meaningOf(visit);
    if (meant) {
      const inner = coerce(walk({ ...visit, value: meant }), meant.text, isRefused);
      mismatches.push({ visit, path, meant });
      for (const mismatch of inner.mismatches) mismatches.push({ ...mismatch, isInsideString: true });
      edits.push({ ...rangeOf(value.span), text: inner.text });
    } else if (value.type === "null" && typeof within.step === "string" && !within.parent.shape.requires(within.step)) {
      mismatches.push({ visit, path });
      omitted.set(within.parent, (omitted.get(within.parent) ?? new Set()).add(within.step));
    }
  }
  const removals = [...omitted].flatMap(([parent, keys]) => removalsFrom(parent.value, keys));
  const changes = [...edits, ...removals].sort((a, b) => a.start - b.start);
  return { mismatches, text: applyChanges(text, changes) };
}

function meaningOf({ value, shape }: Visit): JsonSource | undefined {
  const literal = otherSpelling(value, shape.types);
  const meant = literal === undefined ? undefined : parseStrict(literal).source;
  return meant && shape.allows(meant) ? meant : undefined;
}

function otherSpelling(value: JsonSource, types: unknown[]): string | undefined {
  if (value.type === "number" || value.type === "boolean") {
    const takesLiterals = ["number", "integer", "boolean"].some((type) => types.includes(type));
    return takesLiterals ? undefined : JSON.stringify(value.text);
  }
  const content = value.string ?? "";
  if (/^(true|false)$/i.test(content)) return content.toLowerCase();
  if (/^\s*[[{]/.test(content)) return content.trim();
  const number = types.includes("integer") && !types.includes("number") ? /^-?\d+(\.0+)?$/ : /^-?\d[\d.e+-]*$/i;
  return number.test(content) && Number.isFinite(Number(content)) ? content : undefined;
}

const rangeOf = ({ offset, length }: JsonSource["span"]): Span => ({
  start: offset,
  end: offset + length,
});

/** A member goes with the comma after it, or, when no member stays after it, with the one before. */
function removalsFrom(object: JsonSource, keys: Set<string | number>): TextChange[] {
  const members = object.members.map(([key, value]) => ({ stays: !keys.has(key), ...rangeOf(value.memberSpan) }));
  const lastStaying = members.findLastIndex(({ stays }) => stays);
  return members.flatMap(({ stays, start, end }, position) => {
    if (stays) return [];
    if (position < lastStaying) return [{ start, end: members[position + 1]?.start ?? end, text: "" }];
    return [{ start: members[position - 1]?.end ?? start, end, text: "" }];
  });
}
