import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { RULES_DOC, rulesDoc } from "./rules-doc";

test("docs/rules.md is what `npx tsx scripts/write-rules-doc.ts` writes", () => {
  expect(readFileSync(RULES_DOC, "utf8")).toBe(rulesDoc());
});
