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
import { withAnyOfThroughout } from "./schema/dialect";
import { exactJson } from "./text/numbers";

interface Success {
  status: number;
  description?: string;
  media?: Media;
}

interface Answer {
  mock: Mock;
  outputSchema?: JsonObject;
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
export function answerFor(
  { status, description, media }: Success,
  outputSchema: JsonObject | undefined,
  scope: Scope,
): Answer {
  const examples = examplesIn(media?.fields ?? {}, scope);
  if (outputSchema) return answerWithin(outputSchema, [...examples, ...asArray(outputSchema.examples)], scope);
  if (media && !media.isJson) {
    scope.notes.push(changed(`The response is ${asCode(media.type)}, so the tool has no output schema.`));
  }
  const example = examples.find((value) => value !== "");
  if (example === undefined) return { mock: fixed(exactJson({ status, description, contentType: media?.type }, 2)) };
  return { mock: fixed(typeof example === "string" ? example : exactJson(example, 2)) };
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

function answerWithin(outputSchema: JsonObject, examples: unknown[], { notes }: Scope): Answer {
  // An example is often JSON that is written as a string.
  const texts = examples.flatMap((example) => [
    exactJson(example, 2),
    ...(typeof example === "string" ? [example] : []),
  ]);
  const fitting = texts.find((text) => fits(text, outputSchema));
  if (fitting !== undefined) return { mock: fixed(fitting), outputSchema };
  const madeUp: Answer = { mock: { ...EMPTY_MOCK, kind: "schema" }, outputSchema };
  if (examples.length === 0) return madeUp;

  // Where branches overlap, there may be no value at all that matches only one.
  const looser = withAnyOfThroughout(outputSchema);
  const overlapping = texts.find((text) => fits(text, looser));
  if (overlapping === undefined) {
    notes.push(changed("The response's example does not fit its schema, so the mock makes up data."));
    return madeUp;
  }
  notes.push(changed("The response's example matches several branches of a `oneOf`, so its schema has `anyOf`."));
  return { mock: fixed(overlapping), outputSchema: looser };
}

/** A faulty schema can make up no data either, so it refuses no example. */
function fits(text: string, schema: JsonObject): boolean {
  const { source } = parseStrict(text);
  const validation = source && validate(exactJson(schema), source);
  return validation !== undefined && ("schemaProblem" in validation || validation.violations.length === 0);
}
