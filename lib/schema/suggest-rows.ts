import { type JsonPath, parseStrict } from "@/lib/json/source";
import { asObject, tryParse } from "@/lib/json/value";
import { assess } from "./assess";
import { sampleArguments } from "./sample";
import { Shape } from "./shape";
import { unusedName, variationsOf } from "./variations";
import { pathOf, walk } from "./walk";
import { asCode, pathText } from "./wording";

export { sampleArguments };

interface SuggestedRow {
  /** Names are in backticks. */
  label: string;
  payload: string;
  expected: "accepted" | "rejected" | "by-policy";
}

const MOST_ROWS = 40;
const DEEPEST_PATH = 3;

/** A valid payload, then payloads that each differ from it in one way, with what the schema makes of them today. */
export function suggestRows(schemaText: string): SuggestedRow[] {
  const sample = sampleArguments(schemaText);
  const { source } = parseStrict(sample);
  if (!source || outcomeOf(schemaText, sample) !== "accepted") {
    // Variations would all be rejected for the sample's fault, not their own.
    return [{ label: "No valid payload could be made: edit this one", payload: sample, expected: "rejected" }];
  }
  const row = (label: string, path: JsonPath, replacement: unknown): SuggestedRow => {
    const payload = JSON.stringify(replaced(JSON.parse(sample), path, replacement));
    const expected = outcomeOf(schemaText, payload);
    return { label: expected === "accepted" ? `${label}, which the schema allows` : label, payload, expected };
  };

  const shape = Shape.of(tryParse(schemaText));
  const varied = walk({ value: source, shape })
    .map((visit) => ({ visit, path: pathOf(visit) }))
    .filter(({ path }) => path.length > 0 && path.length <= DEEPEST_PATH && path.every(isNameOrFirstItem))
    .sort((a, b) => a.path.length - b.path.length)
    .flatMap(({ visit, path }) => variationsOf(visit).map((variation) => ({ path, ...variation })))
    .slice(0, MOST_ROWS - 2)
    .map(({ path, fault, replacement }) => row(`${asCode(pathText(path))} ${fault}`, path, replacement));
  return [
    { label: "A valid payload", payload: sample, expected: "accepted" },
    ...varied,
    row("An extra property", [unusedName("extra", shape.declaredNames)], true),
  ];
}

const isNameOrFirstItem = (step: string | number): boolean => typeof step === "string" || step === 0;

function outcomeOf(schemaText: string, payload: string): SuggestedRow["expected"] {
  const { source } = parseStrict(payload);
  const assessment = source && assess(schemaText, payload, source);
  if (!assessment || "schemaProblem" in assessment) return "rejected";
  if (assessment.fitsAsWritten) return "accepted";
  return assessment.remaining.violations.length === 0 ? "by-policy" : "rejected";
}

function replaced(value: unknown, [step, ...rest]: JsonPath, replacement: unknown): unknown {
  if (step === undefined) return replacement;
  if (Array.isArray(value)) return value.with(Number(step), replaced(value[Number(step)], rest, replacement));
  return { ...asObject(value), [step]: replaced(asObject(value)[step], rest, replacement) };
}
