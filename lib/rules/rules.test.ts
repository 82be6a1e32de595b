import { describe, expect, test } from "vitest";
import { CALL_RULES } from "./arguments/rules";
import { explanationOf, RULES } from "./catalog";
import { checkExample } from "./check-example";
import { CHECKS } from "./checks";
import { CONVERSATION_RULES } from "./history/rules";
import { RESULT_RULES } from "./result/rules";

describe.each([
  ...CALL_RULES.map((rule) => ({ ...rule, check: (example) => checkExample(example).findings })),
  ...RESULT_RULES.map((rule) => ({ ...rule, check: (example) => CHECKS.result(example).findings })),
  ...CONVERSATION_RULES.map((rule) => ({ ...rule, check: CHECKS.conversation })),
])("$id", ({ id, examples, check }) => {
  const rulesRaisedBy = (example) => check(example).map(({ rule }) => rule);
  const numbered = (list) => list.map((example, index) => [index + 1, example]);

  test.each(numbered(examples.passing))("lets passing example %i through", (_, example) => {
    expect(rulesRaisedBy(example)).not.toContain(id);
  });

  test.each(numbered(examples.failing))("is the only finding on failing example %i", (_, example) => {
    expect(rulesRaisedBy(example)).toEqual([id]);
  });
});

test("each rule has its own id, which leads to its explanation", () => {
  expect(new Set(RULES.map(({ id }) => id)).size).toBe(RULES.length);
  expect(explanationOf("arguments/unchecked")).toContain("could not be compared");
  expect(explanationOf("arguments/other")).toBeUndefined();
});
