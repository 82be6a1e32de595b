import { describe, expect, test } from "vitest";
import { indentJson } from "./indent";
import { MemberScanner } from "./members";
import { parseStrict, parseTyped } from "./source";
import { forEachToken } from "./tokens";
import { RawJson, writeJson } from "./write";

const AWKWARD = '{"id":9007199254740993,"x":1.0,"x":1e2,"__proto__":[],"s":"a\\"\\\\,}\\u00e9","2":{}}';

test("every literal and duplicate key survives reading, laying out and writing", () => {
  expect(parseStrict(indentJson(AWKWARD)).source.compact).toBe(AWKWARD);
  expect(writeJson({ kept: new RawJson(AWKWARD), unset: undefined })).toBe(`{"kept":${AWKWARD}}`);
  expect(parseStrict(AWKWARD).source.at("x").text).toBe("1e2");
});

test("ordinary JSON is laid out as JSON.stringify does it", () => {
  const value = { a: [1, { b: [], c: {} }, "x: [y]"], d: null };
  expect(indentJson(JSON.stringify(value))).toBe(JSON.stringify(value, null, 2));
});

test("tokens add up to the text, however it is cut", () => {
  for (let length = 0; length <= AWKWARD.length; length++) {
    let joined = "";
    forEachToken(AWKWARD.slice(0, length), (_, token) => {
      joined += token;
    });
    expect(joined).toBe(AWKWARD.slice(0, length));
  }
});

test("typed JSON may have comments, trailing commas, a BOM and no-break spaces, and wire JSON may not", () => {
  const typed = '\uFEFF{\r\n\u00A0"a": "b\u00A0c", // why\r\n "d": [1,],\r\n}';
  expect(parseTyped(typed).source.compact).toBe('{"a":"b\u00A0c","d":[1]}');
  expect(parseStrict('{"a":1,}').problem.message).toBe("line 1, column 8: a key in double quotes is expected");
});

test("nesting past the limit is refused, and brackets in strings do not count", () => {
  const nested = (depth) => "[".repeat(depth) + "]".repeat(depth);
  expect(parseStrict(nested(500)).problem).toBeUndefined();
  expect(parseStrict(nested(501)).problem.message).toContain("500 levels");
  expect(parseStrict(JSON.stringify(nested(900))).problem).toBeUndefined();
});

describe("members of a growing object", () => {
  const rowsOf = (scanner, text) =>
    scanner.members.map(({ keyStart, keyEnd, valueStart, valueEnd }) => [
      text.slice(keyStart, keyEnd),
      valueStart && text.slice(valueStart, valueEnd),
    ]);

  test("are the same one character at a time", () => {
    const scanner = new MemberScanner();
    for (let length = 1; length <= AWKWARD.length; length++) scanner.advance(AWKWARD.slice(0, length));
    const expected = parseStrict(AWKWARD).source.members.map(([key, value]) => [JSON.stringify(key), value.text]);
    expect(rowsOf(scanner, AWKWARD)).toEqual(expected);
    expect(scanner.isIrregular).toBe(false);
  });

  test("include the one that is still arriving", () => {
    const scanner = new MemberScanner();
    scanner.advance('{"a":[1,{"b":"c');
    expect(rowsOf(scanner, '{"a":[1,{"b":"c')).toEqual([['"a"', '[1,{"b":"c']]);
  });

  test.each(['"text"', "{'a':1}", '{"a":1}{"a":2}', '{"a" 1}'])("%s is irregular", (text) => {
    const scanner = new MemberScanner();
    scanner.advance(text);
    expect(scanner.isIrregular).toBe(true);
  });
});
