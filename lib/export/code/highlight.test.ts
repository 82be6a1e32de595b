import { expect, test } from "vitest";
import { highlight, tokensBetween } from "./highlight";

const coloured = (text, language, from = 0, to = text.length) =>
  tokensBetween(highlight(text, language), from, to).map(({ start, end, kind }) => `${kind} ${text.slice(start, end)}`);

test("what is inside a string or a comment is not code", () => {
  expect(coloured('const a1 = `if\n\\` //`; // "x', "typescript")).toEqual([
    "keyword const",
    "string `if\n\\` //`",
    'comment // "x',
  ]);
  expect(coloured('{"k": """a " # b\\\\""", "n": 1}', "python")).toEqual([
    'key "k"',
    'string """a " # b\\\\"""',
    'key "n"',
    "number 1",
  ]);
  expect(coloured("printf 'a\\'\\''b' | curl", "shell")).toEqual([
    "keyword printf",
    "string 'a\\'",
    "string 'b'",
    "keyword curl",
  ]);
});

test("a row gets the part of each token that lies in it", () => {
  expect(coloured('[1, "long text", null]', "json", 6, 19)).toEqual(['string ong text"', "keyword nu"]);
});
