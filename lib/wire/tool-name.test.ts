import { expect, test } from "vitest";
import { legalNames } from "./tool-name";

test("good names stay, and others are mended", () => {
  expect(legalNames(["get-sum", "docs.search", "1st", "café au lait", "天気", ""], [])).toEqual([
    "get-sum",
    "docs_search",
    "_1st",
    "cafe_au_lait",
    "tool",
    "tool_2",
  ]);
});

test("a mended or repeated name never takes a good one's", () => {
  expect(legalNames(["a.b", "a_b", "a_b", "a_b_2"], [])).toEqual(["a_b_3", "a_b", "a_b_4", "a_b_2"]);
});

test("names that are taken are numbered", () => {
  expect(legalNames(["search"], ["search", "search_2"])).toEqual(["search_3"]);
});

test("long names that differ only at the end stay apart, within the limit", () => {
  const long = "x".repeat(70);
  expect(legalNames([`${long}a`, `${long}b`], [])).toEqual(["x".repeat(64), `${"x".repeat(62)}_2`]);
});
