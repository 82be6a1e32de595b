import { asString } from "@/lib/json/value";
import { inUnicodeMode } from "@/lib/schema/pattern";
import type { LoopPlan } from "../loop/plan";
import { hasFractionalStep, schemaObjects } from "../loop/schema-objects";
import { type CodeWriter, lines, quoted } from "../syntax/code-writer";

const USUAL_OPTIONS = ["strict: false", "validateSchema: false", "validateFormats: false", "addUsedSchema: false"];

/** Statements that give `ajv`, set up to accept what the page accepts. */
export function ajvSetup(code: CodeWriter, plan: LoopPlan): string {
  const schemas = schemaObjects(plan);
  const patterns = new Set(schemas.flatMap(({ pattern }) => asString(pattern) ?? []));
  const refused = [...patterns].filter((pattern) => inUnicodeMode(pattern) !== pattern);
  const options = [
    ...USUAL_OPTIONS,
    ...(schemas.some(hasFractionalStep) ? ["multipleOfPrecision: 6"] : []),
    ...(refused.length > 0 ? ["code: { regExp }"] : []),
  ];
  if (schemas.some(({ nullable, type }) => typeof nullable === "boolean" && type === undefined)) {
    code.note("Ajv refuses a schema that has `nullable` without `type`. Take it out, or that tool's calls will fail.");
  }
  return lines(
    refused.length > 0 && respelling(refused),
    `const ajv = new Ajv(${code.object(options)});`,
    schemas.some(({ id }) => typeof id === "string") && 'ajv.removeKeyword("id"); // It would refuse the schema.',
  );
}

function respelling(patterns: string[]): string {
  return lines(
    "// Ajv reads patterns in Unicode mode, which refuses these spellings.",
    "const RESPELLED = new Map([",
    ...patterns.map((pattern) => `  [${quoted(pattern)}, ${quoted(inUnicodeMode(pattern))}],`),
    "]);",
    "const regExp = (pattern: string, flags: string) => new RegExp(RESPELLED.get(pattern) ?? pattern, flags);",
    'regExp.code = "regExp";\n',
  );
}
