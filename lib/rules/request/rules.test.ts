import { describe, expect, test } from "vitest";
import { applyEdits } from "@/lib/json/edit";
import { findingsOfExample } from "./check-request";
import { REQUEST_RULES } from "./rules";

describe.each(REQUEST_RULES)("$id", (rule) => {
  const findingsOn = (example) => findingsOfExample(rule, example);

  test.each(rule.examples.passing)("lets passing example %$ through", (example) => {
    expect(findingsOn(example)).toEqual([]);
  });

  test.each(rule.examples.failing)("is the only finding on failing example %$", (example) => {
    expect(findingsOn(example).map((finding) => finding.rule)).toEqual([rule.id]);
  });

  test.each(rule.examples.failing.filter((example) => findingsOn(example)[0]?.fix))("has sound fix %$", (example) => {
    const body = JSON.parse(applyEdits(JSON.stringify(example.body), findingsOn(example)[0].fix.edits));
    expect(findingsOn({ ...example, body })).toEqual([]);
  });

  test("is no error at a server that may ignore the field", () => {
    const findings = findingsOn({ ...rule.examples.failing[0], provider: "ollama" });
    expect(findings.map(({ severity }) => severity)).not.toContain("error");
  });
});
