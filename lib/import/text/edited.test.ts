import { inspect } from "node:util";
import { expect, test } from "vitest";
import { applyEdits, textChanges } from "@/lib/json/edit";
import { readPaste } from "./read-paste";

const set = (path, value) => ({ op: "set", path, json: JSON.stringify(value) });
const insert = (path, value) => ({ op: "insert", path, json: JSON.stringify(value) });
const remove = (...path) => ({ op: "remove", path });

test.each([
  ["{'a': 1}", [set(["b"], [true, null, "x"])], "{'a': 1, 'b': [True, None, 'x']}"],
  ["[Block(text='', n=1)]", [remove(0, "text"), set([0, "ok"], false)], "[Block(n=1, ok=False)]"],
  ["{'a': (1, 2)}", [remove("a", 1)], "{'a': (1,)}"],
  ["{ a: 1, b: undefined }", [set(["b"], { c: "x" })], "{ a: 1, b: { c: 'x' } }"],
  ["{ a: [ A { b: 1 }, 2 ] }", [remove("a", 0)], "{ a: [ 2 ] }"],
  [`curl a/b -d '{"a":1}' -s`, [set(["a"], "it's")], `curl a/b -d '{"a":"it'\\''s"}' -s`],
  [
    '> {\r\n>   "a": 1\r\n> }',
    [set(["b"], { c: 2 })],
    '> {\r\n>   "a": 1,\r\n>   "b": {\r\n>     "c": 2\r\n>   }\r\n> }',
  ],
  ['{"a":1}\n{"a":2}\n{"a":3}', [remove(0), insert([3], { a: 4 })], '{"a":2}\n{"a":3}\n{"a":4}'],
  ["t = [{'a': 1}]\nc.create(tools=t)", [set(["tools", 0, "a"], 2)], "t = [{'a': 2}]\nc.create(tools=t)"],
])("a change keeps the syntax of %s", (text, edits, expected) => {
  expect(readPaste(text).edited(edits)).toBe(expected);
});

test.each([
  ['{\n\t"a": 1 // one\n}', [set(["b"], 2)], '{\n\t"a": 1, // one\n\t"b": 2\n}'],
  ["[1, // one\n 2]", [remove(1)], "[1 // one\n ]"],
  ['{"a": 1, "b": 1.0,}', [remove("a"), { op: "rename", path: ["b"], key: "c" }], '{"c": 1.0,}'],
  ['{"a": 1, "a": 2}', [remove("a")], "{}"],
  ["[1]", [insert([0], "a"), insert([0], "b"), insert([1], "c")], '["a", "b", 1, "c"]'],
])("JSON keeps its comments and layout: %s", (text, edits, expected) => {
  expect(applyEdits(text, edits)).toBe(expected);
});

test("edits that do not fit are refused", () => {
  expect(textChanges('{"a": 1}', [set(["a"], 2)])).toEqual([{ start: 6, end: 7, text: "2" }]);
  expect(applyEdits('{"a": 1}', [set(["b", "c"], 1)])).toBeUndefined();
  expect(applyEdits('{"a": {"b": 1}}', [remove("a"), set(["a", "b"], 2)])).toBeUndefined();
  expect(applyEdits('{"a"', [remove("a")])).toBeUndefined();
  expect(readPaste("A(a=1)").edited([set(["b-c"], 1)])).toBeUndefined();
});

function randomData(seed) {
  let state = seed;
  const below = (limit) => {
    state = (state * 48271) % 2147483647;
    return state % limit;
  };
  const pick = (options) => options[below(options.length)];
  const PIECES = ["a", " ", "'", '"', "\\", "\n", "$x", "`", "é", "😀", "{", "]", "#", "//", "...", `\${y}`, ", "];
  const string = () => Array.from({ length: below(5) }, () => pick(PIECES)).join("");
  const value = (depth) => {
    const kind = below(depth > 0 ? 6 : 3);
    if (kind < 3) return [string(), below(99) - 9, pick([true, false, null])][kind];
    const items = Array.from({ length: below(4) }, () => value(depth - 1));
    return kind === 3 ? items : Object.fromEntries(items.map((item, index) => [`k${index}`, item]));
  };
  /** Random edits inside `old`, and the value that they should give. */
  const change = (old, path, edits) => {
    if (old === null || typeof old !== "object") return old;
    const isList = Array.isArray(old);
    const entries = [];
    const add = (step) => {
      entries.push([step, value(2)]);
      edits.push((isList ? insert : set)([...path, step], entries.at(-1)[1]));
    };
    for (const [key, member] of isList ? old.entries() : Object.entries(old)) {
      const choice = key === "model" ? 9 : below(10);
      if (choice === 0 && isList) add(key);
      if (choice === 1 || choice === 4) edits.push(remove(...path, key));
      else if (choice === 2) {
        entries.push([key, value(2)]);
        edits.push(set([...path, key], entries.at(-1)[1]));
      } else if (choice === 3 && !isList) {
        edits.push({ op: "rename", path: [...path, key], key: `${key}x` });
        entries.push([`${key}x`, member]);
      } else entries.push([key, change(member, [...path, key], edits)]);
    }
    if (below(4) === 0) add(isList ? old.length : "added");
    return isList ? entries.map(([, item]) => item) : Object.fromEntries(entries);
  };
  const data = { model: "m", a: value(3), b: [value(2), value(2)], c: value(1) };
  const edits = [];
  return { data, edits, expected: change(data, [], edits) };
}

const python = (value, asObjects) => {
  if (typeof value === "string") return `'${JSON.stringify(value).slice(1, -1).replaceAll("'", "\\'")}'`;
  if (value === null || typeof value !== "object")
    return { true: "True", false: "False", null: "None" }[value] ?? `${value}`;
  const entries = Object.entries(value).map(([key, member]) => [key, python(member, asObjects)]);
  if (Array.isArray(value) && asObjects) return `(${entries.map(([, item]) => `${item},`).join(" ")})`;
  if (Array.isArray(value)) return `[${entries.map(([, item]) => item).join(",\n ")}]`;
  if (asObjects) return `Thing(${entries.map(([key, member]) => `${key}=${member}`).join(", ")})`;
  return `{${entries.map(([key, member]) => `'${key}': ${member}`).join(", ")}}`;
};
const pretty = (value) => JSON.stringify(value, null, 2);
const node = (value) => inspect(value, { depth: null, breakLength: 30 });

test.each([
  ["JSON", (data) => JSON.stringify(data)],
  ["commented JSON", (data) => pretty(data).replaceAll("\n", " // note\r\n")],
  ["prefixed lines", (data) => pretty(data).replace(/^/gm, "10:00:00 [INFO] ")],
  ["Python", (data) => python(data, false)],
  ["SDK objects", (data) => python(data, true)],
  ["Node", node],
  ["Node in colour", (data) => inspect(data, { depth: null, colors: true })],
  ["single quotes in curl", (data) => `curl a/b -d '${pretty(data).replaceAll("'", "'\\''")}'`],
  ["double quotes in curl", (data) => `curl a/b -d "${pretty(data).replace(/["\\$`]/g, "\\$&")}"`],
  ["$'…' in curl", (data) => `curl a/b -d $'${JSON.stringify(data).replace(/['\\]/g, "\\$&")}'`],
  ["a here-document", (data) => `curl a/b -d @- <<EOF\n${pretty(data).replace(/[\\$`]/g, "\\$&")}\nEOF`],
  ["a JSON string", (data) => JSON.stringify({ text: pretty(data) }), ["text"]],
  ["a Python string", (data) => python({ text: JSON.stringify(data) }, true), ["text"]],
  ["a sum of strings", (data) => node({ text: pretty(data) }), ["text"]],
])("reading edited text gives the edited data: %s", (_, print, innerPath) => {
  const read = (text) => (innerPath ? readPaste(text).inner(innerPath) : readPaste(text));
  for (let seed = 1; seed <= 200; seed++) {
    const { data, edits, expected } = randomData(seed * 7919);
    const text = print(data);
    expect(JSON.parse(read(text).root.compact), text).toEqual(data);
    const edited = read(text).edited(edits);
    expect(JSON.parse(read(edited)?.root.compact ?? "null"), `${text}\n${edited}`).toEqual(expected);
  }
});
