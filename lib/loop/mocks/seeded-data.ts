import { generate, type JsonSchema } from "json-schema-faker";
import { canonicalJson } from "@/lib/json/canonical";
import { indentJson } from "@/lib/json/indent";
import { type JsonSource, parseStrict } from "@/lib/json/source";
import { writeJson } from "@/lib/json/write";
import { validate } from "@/lib/schema/validate";
import type { MockOutcome } from "./mock";

/** The same seed and arguments give the same data. */
export async function seededData(
  outputSchema: string | undefined,
  seed: number,
  args: JsonSource,
): Promise<MockOutcome> {
  if (!outputSchema)
    return { kind: "failed", message: "The tool's definition has no `outputSchema` to make data from." };
  const start = [...`${seed} ${canonicalJson(args)}`].reduce(
    (hash, c) => Math.imul(hash ^ c.charCodeAt(0), 16777619),
    0,
  );
  try {
    const text = indentJson(writeJson(await generate(JSON.parse(outputSchema) as JsonSchema, { seed: start })));
    const validation = validate(outputSchema, parseStrict(text).source as JsonSource);
    if ("schemaProblem" in validation) throw new Error(validation.schemaProblem);
    return { kind: "result", content: { text, isError: false }, how: `seed ${seed}` };
  } catch (error) {
    return { kind: "failed", message: `No data could be made from the output schema: ${(error as Error).message}.` };
  }
}
