import { parseStrict } from "@/lib/json/source";
import { asArray, asObject, type JsonObject } from "@/lib/json/value";
import { EMPTY_MOCK } from "@/lib/loop/mocks/mock";
import { validate } from "@/lib/schema/validate";
import { asCode } from "@/lib/schema/wording";
import type { Mock } from "@/lib/session/types";
import { bestMedia, type Media } from "./media";
import { changed } from "./notes";
import { asText } from "./operations";
import { follow, type Scope } from "./references";
import { exactJson } from "./text/numbers";

export interface Success {
  status: number;
  description?: string;
  media?: Media;
}

const fixed = (text: string): Mock => ({ ...EMPTY_MOCK, text });

/** The lowest 2xx that has JSON, or else the lowest 2xx. `default` is an error, unless there is nothing else. */
export function successOf(responses: unknown, scope: Scope): Success {
  const codes = Object.keys(asObject(responses)).toSorted();
  const [wanted = []] = [/^2/, /^3/, /^default$/]
    .map((pattern) => codes.filter((code) => pattern.test(code)))
    .filter((matching) => matching.length > 0);
  const successes = wanted.map((code): Success => {
    const response = follow(asObject(responses)[code], scope, "that response is left out") ?? {};
    const status = Number(code.replace(/x/gi, "0")) || 200;
    return { status, description: asText(response.description), media: bestMedia(response.content) };
  });
  return successes.find(({ media }) => media?.isJson) ?? successes[0] ?? { status: 200 };
}

/** The description's example if it fits, or else data made from the schema, or else the status. */
export function mockFor(
  { status, description, media }: Success,
  outputSchema: JsonObject | undefined,
  scope: Scope,
): Mock {
  const examples = examplesIn(media?.fields ?? {}, scope);
  if (outputSchema) return mockWithin(outputSchema, [...examples, ...asArray(outputSchema.examples)], scope);
  if (media && !media.isJson) {
    scope.notes.push(changed(`The response is ${asCode(media.type)}, so the tool has no output schema.`));
  }
  const example = examples.find((value) => value !== "");
  if (example === undefined) return fixed(exactJson({ status, description, contentType: media?.type }, 2));
  return fixed(typeof example === "string" ? example : exactJson(example, 2));
}

function examplesIn({ example, examples }: JsonObject, scope: Scope): unknown[] {
  const named = Object.values(asObject(examples)).map(
    (entry) => follow(entry, scope, "that example is not used") ?? {},
  );
  for (const { externalValue } of named) {
    if (typeof externalValue === "string")
      scope.notes.push(changed(`The example at ${asCode(externalValue)} is not fetched.`));
  }
  return [example, ...named.map(({ value }) => value)].filter((value) => value !== undefined);
}

function mockWithin(outputSchema: JsonObject, examples: unknown[], { notes }: Scope): Mock {
  // An example is often JSON that is written as a string.
  const texts = examples.flatMap((example) => [
    exactJson(example, 2),
    ...(typeof example === "string" ? [example] : []),
  ]);
  const fitting = texts.find((text) => fits(text, outputSchema));
  if (fitting !== undefined) return fixed(fitting);
  if (examples.length > 0)
    notes.push(changed("The response's example does not fit its schema, so the mock makes up data."));
  return { ...EMPTY_MOCK, kind: "schema" };
}

/** A faulty schema can make up no data either, so it refuses no example. */
function fits(text: string, schema: JsonObject): boolean {
  const { source } = parseStrict(text);
  const validation = source && validate(exactJson(schema), source);
  return validation !== undefined && ("schemaProblem" in validation || validation.violations.length === 0);
}
