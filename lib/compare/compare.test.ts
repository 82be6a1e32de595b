import { expect, test } from "vitest";
import { submitWriting } from "@/lib/loop/writing";
import { exampleSession } from "@/lib/session/create";
import { addTurn } from "@/lib/session/tree";
import { compareBranches, differs } from "./compare";
import { diffLines } from "./line-diff";
import { diffTexts } from "./text-diff";

function differences(left, right) {
  let session = addTurn(exampleSession(), null, { kind: "user", text: "Go." });
  for (const texts of [left, right]) {
    const calls = texts.map((argumentsText) => ({ name: "t", argumentsText }));
    session = submitWriting(session, { parent: 0, text: "", calls });
  }
  return compareBranches(session, 1, 2).flatMap(({ rows }) =>
    rows.filter(differs).map(({ label, sides }) => [label, ...sides]),
  );
}

test("the order of parallel calls and of keys is no difference", () => {
  expect(differences(['{"a":1,"b":2}', '{"a":3}'], ['{"a":3}', '{"b":2, "a":1}'])).toEqual([]);
});

test("values are compared as they were written", () => {
  expect(differences(['{"n":{"id":9007199254740993},"a":1,"a":2}'], ['{"n":{"id":9007199254740992},"a":1}'])).toEqual([
    ["n.id", "9007199254740993", "9007199254740992"],
    ["a (2)", "2", undefined],
  ]);
});

test("broken arguments are compared whole", () => {
  expect(differences(['{"a":1'], ['{"a":1}'])).toEqual([["Arguments", '{"a":1', '{"a":1}']]);
});

test.each([10, 500_000])("a difference is found amid %i equal words, and no character is lost", (words) => {
  const texts = ["rain", "snow"].map((word) => `${"a ".repeat(words)}${word}${" b".repeat(words)}`);
  const sides = diffTexts(...texts);
  expect(sides.map((side) => side.filter(({ kind }) => kind === "changed").map(({ text }) => text))).toEqual([
    ["rain"],
    ["snow"],
  ]);
  expect(sides.map((side) => side.map(({ text }) => text).join(""))).toEqual(texts);
});

test("an item added to a list is shown from its own opening bracket", () => {
  const list = (...names) =>
    JSON.stringify(
      names.map((name) => ({ name })),
      null,
      1,
    );
  const added = diffLines(list("a", "c"), list("a", "b", "c"))
    .flat()
    .filter(({ sign }) => sign !== " ");
  expect(added.map(({ sign, number, stretches }) => `${number}${sign}${stretches[0].text}`)).toEqual([
    "5+ {",
    '6+  "name": "b"',
    "7+ },",
  ]);
});
