import { describe, expect, test } from "vitest";
import { RULES, ruleEntry } from "./catalog";
import { EXAMPLE_CHECKS } from "./check-example";

// The other groups run their examples in their own folders.
describe.each(EXAMPLE_CHECKS.filter(({ id }) => /^(history|arguments|result)\//.test(id)))(
  "$id",
  ({ id, passing, failing }) => {
    const rulesRaisedBy = (check) => check().map(({ rule }) => rule);
    const numbered = (list) => list.map((check, index) => [index + 1, check]);

    test.each(numbered(passing))("lets passing example %i through", (_, check) => {
      expect(rulesRaisedBy(check)).not.toContain(id);
    });

    test.each(numbered(failing))("is the only finding on failing example %i", (_, check) => {
      expect(rulesRaisedBy(check)).toEqual([id]);
    });
  },
);

test("each rule has its own id, which leads to its entry", () => {
  expect(new Set(RULES.map(({ id }) => id)).size).toBe(RULES.length);
  expect(ruleEntry("arguments/unchecked").explanation).toContain("could not be compared");
  expect(ruleEntry("arguments/other")).toBeUndefined();
});

test("a rule that holds for some providers says how that is known", () => {
  expect(RULES.filter(({ appliesTo, source }) => appliesTo && !source).map(({ id }) => id)).toEqual([]);
});
