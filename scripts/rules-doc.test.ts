import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { RULES } from "@/lib/rules/catalog";
import { RULES_DOC, rulesDoc } from "./rules-doc";

test("docs/rules.md is what `npm run docs:rules` writes", () => {
  expect(readFileSync(RULES_DOC, "utf8")).toBe(rulesDoc());
});

test("it has every rule", () => {
  const headings = rulesDoc().match(/(?<=^### ).*/gm);
  expect(headings?.toSorted()).toEqual(RULES.map(({ id }) => id).toSorted());
});
