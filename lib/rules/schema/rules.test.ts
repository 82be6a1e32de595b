import { describe, expect, test } from "vitest";
import { applyEdits } from "@/lib/json/edit";
import { findingsOfExample } from "./check-tools";
import { SCHEMA_RULES } from "./rules";

const numbered = (list) => list.map((example, index) => [index + 1, example]);

describe.each(SCHEMA_RULES)("$id", (rule) => {
  const findingsOn = (example) => findingsOfExample(rule, example);
  const rulesRaisedBy = (example) => findingsOn(example).map((finding) => finding.rule);

  test.each(numbered(rule.examples.passing))("lets passing example %i through", (_, example) => {
    expect(rulesRaisedBy(example)).not.toContain(rule.id);
  });

  test.each(numbered(rule.examples.failing))("is the only finding on failing example %i", (_, example) => {
    expect(rulesRaisedBy(example)).toEqual([rule.id]);
  });

  const fixable = numbered(rule.examples.failing).filter(([, example]) => findingsOn(example)[0]?.fix);
  test.each(fixable)("has a fix that leaves failing example %i without a fault", (_, example) => {
    const [{ tool, fix }] = findingsOn(example);
    const fixed = JSON.parse(applyEdits(JSON.stringify(example.tools[tool], null, 2), fix.edits));
    const left = findingsOn({ ...example, tools: example.tools.with(tool, fixed) });
    expect(left.filter((finding) => finding.severity !== "hint" || finding.rule === rule.id)).toEqual([]);
  });
});
