import * as fc from "fast-check";
import { expect } from "vitest";
import { diagnose } from "@/lib/import/diagnose/diagnose";
import { mend } from "@/lib/import/review";
import { UnreadablePaste } from "@/lib/import/text/paste";
import { applyEdits } from "@/lib/json/edit";
import { HISTORY_RULES } from "@/lib/rules/history/request/rules";
import { REQUEST_RULES } from "@/lib/rules/request/rules";
import { checkDefinitions } from "@/lib/rules/schema/check-tools";
import { SCHEMA_RULES } from "@/lib/rules/schema/rules";
import { property } from "./property";
import { EXCHANGES } from "./samples";
import { damagedValue } from "./texts";

const failingExamples = (rules) => rules.flatMap(({ examples }) => examples.failing);
const indent = fc.constantFrom("", "  ", "\t");
const textOf = (value) =>
  fc
    .tuple(fc.oneof(fc.constant(value), { arbitrary: damagedValue(value), weight: 4 }), indent)
    .map(([one, gap]) => JSON.stringify(one, null, gap));

/** A fix may lay bare another fault, or move the next one of its kind into its place. */
function expectFixesToWork(text, findingsIn, fixed) {
  const before = findingsIn(text);
  for (const { rule, message, path, fix } of before.filter((finding) => finding.fix)) {
    expect(() => fixed(fix.edits), rule).not.toThrow();
    const after = fixed(fix.edits);
    const ofRule = (findings) => findings.filter((other) => other.rule === rule);
    expect(() => JSON.parse(after), `${rule}: ${after}`).not.toThrow();
    const left = ofRule(findingsIn(after));
    const isStillThere = left.some((other) => other.message === message && String(other.path) === String(path));
    expect(isStillThere && left.length >= ofRule(before).length, `${rule}: ${message} ${after}`).toBe(false);
  }
}

const definitions = fc
  .constantFrom(...failingExamples(SCHEMA_RULES).filter(({ tools }) => JSON.stringify(tools).length < 2000))
  .chain(({ tools, target = {} }) => fc.tuple(textOf(tools[0]), fc.constant(target)));

property("a fix to a tool removes its finding and leaves JSON", 1000, definitions, ([text, target]) => {
  const findingsIn = (definition) => checkDefinitions({ texts: [definition], target })[0].findings;
  expectFixesToWork(text, findingsIn, (edits) => applyEdits(text, edits));
});

function findingsInRequest(text) {
  try {
    return diagnose(text).findings;
  } catch (error) {
    if (error instanceof UnreadablePaste) return [];
    throw error;
  }
}

const withArguments = (request, text) =>
  JSON.parse(
    JSON.stringify(request, (key, value) => {
      if (key === "arguments") return text;
      return key === "args" || (key === "input" && value.city) ? JSON.parse(text) : value;
    }),
  );
const FAULTY_ARGUMENTS = ['{"city":7}', '{"town":"Oslo"}', '{"city":"Oslo","unit":null}', '"{\\"city\\":\\"Oslo\\"}"'];

const requests = [
  ...failingExamples([...HISTORY_RULES, ...REQUEST_RULES]).map(({ body }) => body),
  ...EXCHANGES.flatMap(({ request }) => FAULTY_ARGUMENTS.map((text) => withArguments(request, text))),
];

property(
  "a fix to a request removes its finding and leaves JSON",
  1000,
  fc.constantFrom(...requests).chain(textOf),
  (text) => {
    expectFixesToWork(text, findingsInRequest, (edits) => mend({ kind: "paste", text, exchange: 0 }, edits).after);
  },
);
