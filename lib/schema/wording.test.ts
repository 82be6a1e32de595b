import { expect, test } from "vitest";
import { clipped } from "./wording";

test.each([
  ["short", 5, 0, "short"],
  ["one two three", 4, 0, "one…"],
  ["one two three", 3, 4, "…two…"],
  ["one two three", 9, 8, "…three"],
  ["a😀b", 2, 0, "a\uFFFD…"],
])("%j clipped to %i from %i is %j", (text, length, start, expected) => {
  expect(clipped(text, length, start)).toBe(expected);
});
