import { type GenerateOptions, generateSync } from "json-schema-faker";
import { canonicalJson } from "@/lib/json/canonical";
import { indentJson } from "@/lib/json/indent";
import { unescapedStep } from "@/lib/json/pointer";
import { type JsonSource, parseStrict } from "@/lib/json/source";
import { asArray, asObject, type JsonObject } from "@/lib/json/value";
import { writeJson } from "@/lib/json/write";
import { isScalar, parseExact } from "@/lib/models/simulated/exact-json";
import { fits } from "@/lib/models/simulated/schema/constraints";
import { shapeOf } from "@/lib/models/simulated/schema/shape";
import { type Violation, validate } from "@/lib/schema/validate";
import type { MockOutcome } from "../mock";
import { FORMATS, plausibleValues } from "./plausible";
import { type Random, seededRandom } from "./random";
import { unroll } from "./unroll";

/** The generator can miss a rule such as `not`. Later attempts give up plausible values, and then optional ones. */
const ATTEMPTS = { plausible: 5, complete: 10, all: 30 };
/** The unrolled schema is finite, so the generator's own limit must not cut in. */
const ANY_DEPTH = 1000;

/** The same seed and arguments give the same data, and it is always valid. */
export function seededData(outputSchema: string | undefined, seed: number, args: JsonSource): MockOutcome {
  if (!outputSchema)
    return { kind: "failed", message: "The tool's definition has no `outputSchema` to make data from." };
  try {
    const text = validData(outputSchema, seededRandom(`${seed} ${canonicalJson(args)}`), args);
    return { kind: "result", content: { text: indentJson(text), isError: false }, how: `seed ${seed}` };
  } catch (error) {
    return { kind: "failed", message: `No data could be made from the output schema: ${(error as Error).message}.` };
  }
}

function validData(outputSchema: string, random: Random, args: JsonSource): string {
  // A faulty schema is reported in the validator's words, before the generator trips over it.
  violationIn(outputSchema, "null");
  const schema = unroll(JSON.parse(outputSchema));
  if (!schema) throw new Error("it requires a value that cannot exist, or that contains itself without end");
  const improve = improver(args, random);
  for (let attempt = 1; ; attempt++) {
    const data = generateSync(schema, {
      seed: random.int(0, 2 ** 31),
      formats: FORMATS,
      maxDepth: ANY_DEPTH,
      alwaysFakeOptionals: attempt <= ATTEMPTS.complete,
      outputTransform: attempt <= ATTEMPTS.plausible ? improve : undefined,
    });
    const text = writeJson(data);
    const violation = violationIn(outputSchema, text);
    if (!violation) return text;
    if (attempt < ATTEMPTS.all) continue;
    const subject = violation.path.length > 0 ? `\`${violation.path.join(".")}\`` : "the result";
    throw new Error(`${subject} must be ${violation.expected}, and no attempt met that`);
  }
}

function violationIn(schema: string, text: string): Violation | undefined {
  const { source, problem } = parseStrict(text);
  if (!source) throw new Error(problem.message);
  const validation = validate(schema, source);
  if ("schemaProblem" in validation) throw new Error(validation.schemaProblem);
  return validation.violations[0];
}

/** Puts the argument of the same name, an example or a plausible value in place of a random one, where it fits. */
function improver(args: JsonSource, random: Random): GenerateOptions["outputTransform"] {
  return (generated, node, pointer) => {
    const schema = asObject(node);
    const steps = pointer.split("/").map(unescapedStep);
    const isPosition = (step: string): boolean => /^\d+$/.test(step);
    const property = steps.findLast((step) => !isPosition(step)) ?? "";
    // The items of a list are other things than the one that `id` names.
    const echoes = property === steps.at(-1) && !(property === "id" && steps.some(isPosition));
    const argument = echoes ? args.at(property) : undefined;
    const examples = asArray(schema.examples);
    const isFree = !(Object.hasOwn(FORMATS, String(schema.format)) || "enum" in schema || "const" in schema);
    const candidates = [
      ...(argument ? [parseExact(argument.compact)] : []),
      ...(examples.length > 0 ? [random.pick(examples)] : []),
      ...(isFree ? plausibleValues(property, generated, random) : []),
    ];
    return candidates.find((candidate) => isAllowed(schema, candidate)) ?? generated;
  };
}

function isAllowed(schema: JsonObject, value: unknown): boolean {
  if (isScalar(value)) {
    const [member] = shapeOf({ properties: { value: schema } }, new Set()).members;
    return member !== undefined && fits(member.shape, value);
  }
  const { source } = parseStrict(writeJson(value));
  const validation = source && validate(JSON.stringify(schema), source);
  return validation !== undefined && "violations" in validation && validation.violations.length === 0;
}
