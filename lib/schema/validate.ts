import { compileSchema, type JsonError, type JsonSchema, type SchemaNode, settings } from "json-schema-library";
import type { JsonPath, JsonSource } from "@/lib/json/source";
import { asArray, asObject, asString, isObject } from "@/lib/json/value";
import { describeSchema, describeValue, shortList } from "./describe";
import { DRAFTS, MOST_ERRORS } from "./drafts";
import { inUnicodeMode } from "./pattern";
import { asCode } from "./wording";

export interface Violation {
  path: JsonPath;
  /** Completes "It must be …". */
  expected: string;
  /** Undefined when the value is missing. */
  got?: string;
}

export interface Validated {
  /** The first few. */
  violations: Violation[];
  hasMore: boolean;
  /** Whether any violation, listed or not, is at this path or at one that leads to it. */
  isRefused(path: JsonPath): boolean;
}

export type Validation = Validated | { schemaProblem: string };

const MOST_VIOLATIONS = 20;
/** Errors that `describeSchema` puts into words. Others are named by their keyword. */
const DESCRIBED =
  /^(type|enum|const|pattern|multiple-of|unique-items|any-of|one-of|(exclusive-)?m(in|ax)[a-z-]*)-error$/;

// By default the library lets an `_id` property through any schema.
settings.propertyBlacklist = [];

/** One schema is usually applied several times in a row. */
let latest: { schemaText: string; root: ReturnType<typeof compile> } | undefined;

/** Checks a value as it is, without coercion. `format` is an annotation, as JSON Schema has it. */
export function validate(schemaText: string, value: JsonSource): Validation {
  try {
    if (latest?.schemaText !== schemaText) latest = { schemaText, root: compile(schemaText) };
    const { root } = latest;
    const [schemaError] = root.schemaErrors ?? [];
    if (schemaError) return { schemaProblem: wordsForSchemaError(schemaError) };
    const data: unknown = JSON.parse(value.text);
    const { errors } = root.validate(data);
    const unresolved = errors.find(({ code }) => code === "ref-error");
    if (unresolved) return { schemaProblem: wordsForSchemaError(unresolved) };
    const explained = errors.slice(0, MOST_VIOLATIONS).flatMap((error) => explain(error, { root, data, value }));
    const distinct = new Map(explained.map((violation) => [JSON.stringify(violation), violation]));
    const hasMore = errors.length > MOST_VIOLATIONS;
    return { violations: [...distinct.values()], hasMore, isRefused: refusalsOf(errors) };
  } catch (error) {
    const isEndless = error instanceof RangeError;
    return { schemaProblem: isEndless ? "it refers to itself without end" : (error as Error).message };
  }
}

function refusalsOf(errors: JsonError[]): Validated["isRefused"] {
  // Some were dropped, so any value may be at fault.
  if (errors.length >= MOST_ERRORS) return () => true;
  // A missing property is reported at its object, whose other members are not at fault.
  const aboutValues = errors.filter(({ code }) => code !== "required-property-error");
  const pointers = new Set(aboutValues.map(({ data }) => data.pointer));
  return (path) => {
    let pointer = "#";
    for (const step of path) {
      if (pointers.has(pointer)) return true;
      pointer += `/${step}`;
    }
    return pointers.has(pointer);
  };
}

export function compile(schemaText: string): ReturnType<typeof compileSchema> {
  const schema: JsonSchema = JSON.parse(schemaText, (key, value) =>
    key === "pattern" && typeof value === "string" ? inUnicodeMode(value) : value,
  );
  return compileSchema(schema, { drafts: DRAFTS, formatAssertion: false });
}

function wordsForSchemaError({ code, message, data }: JsonError): string {
  const isReference = code === "ref-error" || String(data.pointer).endsWith("/$ref");
  return isReference ? `\`$ref\` ${asObject(data.schema).$ref} points at nothing in the schema` : message;
}

interface Subject {
  root: SchemaNode;
  data: unknown;
  value: JsonSource;
}

function explain(error: JsonError, subject: Subject): Violation[] {
  const { root, data, value } = subject;
  const schema = asObject(error.data.schema);
  const { path, found } = locate(data, error.data.pointer);
  if (error.code === "required-property-error") {
    const key = String(error.data.key);
    return [{ path: [...path, key], expected: describeSchema(asObject(schema.properties)[key], root.schema) }];
  }
  const inner = errorsOfIntendedBranch(error, found, root);
  if (inner) return inner.slice(0, MOST_VIOLATIONS).flatMap((branchError) => explain(branchError, subject));
  const written = value.at(...path);
  return [{ path, expected: expectation(error, root), got: written && describeValue(written) }];
}

function expectation({ code, data }: JsonError, root: SchemaNode): string {
  if (code === "no-additional-properties-error") {
    const declared = Object.keys(asObject(asObject(data.schema).properties)).map(asCode);
    return `left out: the schema allows ${declared.length > 0 ? `only ${shortList(declared, "and")}` : "no properties"}`;
  }
  if (code === "invalid-data-error" || code === "unevaluated-property-error") return "left out";
  if (code === "unique-items-error") return "different from the items before it";
  if (code === "multiple-one-of-error") return "a match for exactly one branch of `oneOf`, and it matches several";
  if (DESCRIBED.test(String(code))) return describeSchema(data.schema, root.schema);
  return `valid under the schema's ${String(code)
    .replace(/-error$/, "")
    .replaceAll("-", " ")} rule`;
}

/** In a union such as "an address or null", an object was meant as the address, and its faults say more. */
function errorsOfIntendedBranch({ code, data }: JsonError, found: unknown, root: SchemaNode): JsonError[] | undefined {
  if ((code !== "any-of-error" && code !== "one-of-error") || typeof found !== "object" || !found) return undefined;
  const branches = asArray(data.anyOf ?? data.oneOf).filter(isObject);
  const candidates = branches
    .map((branch) => root.compileSchema(branch).validate(found, data.pointer).errors)
    .filter((errors) => !errors.some((error) => error.code === "type-error" && error.data.pointer === data.pointer));
  const matchingTag = candidates.filter((errors) => !errors.some((error) => error.code === "const-error"));
  const intended = candidates.length === 1 ? candidates : matchingTag;
  return intended.length === 1 && intended[0]?.length ? intended[0] : undefined;
}

/** The library does not escape `/` in its pointers, so the data decides where each key ends. */
function locate(data: unknown, pointer: unknown): { path: JsonPath; found: unknown } {
  const path: (string | number)[] = [];
  let found = data;
  let key: string | undefined;
  for (const piece of (asString(pointer) ?? "#").split("/").slice(1)) {
    key = key === undefined ? piece : `${key}/${piece}`;
    if (typeof found !== "object" || found === null || !Object.hasOwn(found, key)) continue;
    path.push(Array.isArray(found) ? Number(key) : key);
    found = (found as Record<string, unknown>)[key];
    key = undefined;
  }
  return { path, found };
}
