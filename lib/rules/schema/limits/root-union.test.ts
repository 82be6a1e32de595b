import { expect, test } from "vitest";
import { applyEdits } from "@/lib/json/edit";
import { findingsOfExample } from "../check-tools";

const findingsOn = (tool) => findingsOfExample(undefined, { tools: [tool], target: { wire: "anthropic" } });

function fixed(union) {
  const properties = { id: { type: "string" }, city: { type: "string" }, street: { type: "string" } };
  const input_schema = { type: "object", properties, ...union };
  const tool = { name: "find", description: "Find a shop by its id or address", input_schema };
  const { fix } = findingsOn(tool).find(({ rule }) => rule === "schema/root-union");
  return { title: fix.title, tool: JSON.parse(applyEdits(JSON.stringify(tool), fix.edits)) };
}

test.each([
  ["anyOf", "at least"],
  ["oneOf", "exactly"],
])("a plain %s is kept in words, and no later fix requires its properties", (keyword, words) => {
  const { title, tool } = fixed({ [keyword]: [{ required: ["id"] }, { required: ["city", "street"] }] });
  expect(title).toContain("not enforced");
  expect(tool.description).toBe(
    `Find a shop by its id or address. Give ${words} one of these: \`id\`; \`city\` and \`street\`.`,
  );
  expect(findingsOn(tool).filter(({ fix, severity }) => fix || severity !== "hint")).toEqual([]);
});

test.each([{ allOf: [{ required: ["id"] }] }, { anyOf: [{ required: ["id"] }, { minProperties: 2 }] }])(
  "the fix says that %j is lost",
  (union) => {
    expect(fixed(union).title).toContain("lose its constraint");
  },
);
