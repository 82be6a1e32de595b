import { describe, expect, test } from "vitest";
import { checkConversation } from "./check-conversation";
import { repeatedFailure } from "./history/repeated-call";
import { reportsFailure } from "./history/reports-failure";

/** A string is a user's message. An array is a turn of `[name, arguments, result]`. */
function conversation(...turns) {
  const items = [];
  for (const turn of turns) {
    if (typeof turn === "string") {
      items.push({ kind: "user", text: turn });
      continue;
    }
    const first = items.length;
    items.push(...turn.map(([name, argumentsText]) => ({ kind: "call", name, argumentsText })));
    items.push(...turn.map(([, , text], index) => ({ kind: "result", call: first + index, text, isError: false })));
  }
  return items;
}

describe("a repeated call", () => {
  const fails = ["open", '{"a":1,"b":true}', "Error: locked"];
  const respelt = ["open", '{ "b": true, "a": 1.0 }', "Error: locked"];
  const works = ["open", fails[1], "opened"];
  const lists = ["list", "{}", "a, b"];

  test.each([
    ["the third and later attempts", ["go", [fails], [respelt], [fails], [fails]], [5, 7]],
    ["a loop through a call that brings nothing new", [[lists], [fails], [lists], [fails], [lists], [fails]], [10]],
    ["a loop after a user's message", ["go", [fails], "again", [fails], [fails], [fails]], [8]],
    ["not one retry", ["go", [fails], [works], [fails], [works]], []],
    ["not after a user's message", [[fails], [fails], "again", [fails]], []],
    ["not copies within a turn", [[fails, fails, fails], [fails]], []],
    ["not other arguments", [[fails], [fails], [["open", "{}", "Error: locked"]]], []],
    ["not after progress", [[fails], [fails], [["unlock", "{}", "done"]], [fails]], []],
    ["not polling", [[works], [works], [works], [works], [works]], []],
  ])("%s", (_, turns, positions) => {
    const items = conversation(...turns);
    expect(checkConversation(items).map(({ item }) => item)).toEqual(positions);
    expect([...items.keys()].filter((position) => repeatedFailure(items, position))).toEqual(positions);
  });

  test.each([
    "Error: no",
    "ValueError: no",
    "Error executing tool",
    '{"error":{"code":1}}',
    '{"ok":false}',
    "[ERROR] no",
  ])("%s reports a failure", (text) => expect(reportsFailure(text)).toBe(true));

  test.each([
    '{"error":null}',
    '{"errors":[]}',
    '{"error":0.02}',
    "Error rates fell",
    "No errors",
    "Terror: a novel",
    '["error"]',
    "Failed: 0, passed: 9",
  ])("%s does not", (text) => expect(reportsFailure(text)).toBe(false));
});

describe("a value with no source", () => {
  const hinted = (earlier, value, { key = "x", schema = {} } = {}) => {
    const parameters = JSON.stringify({ properties: { [key]: schema } });
    const call = { kind: "call", name: "t", argumentsText: JSON.stringify({ [key]: value }), parameters };
    return checkConversation([...conversation(...[earlier].flat()), call]).map(({ path }) => path);
  };

  test.each([
    ["five of them", 5],
    ["two dozen", 24],
    ["two hundred and fifty thousand", 250000],
    ["at 5%", 0.05],
    ["$1,200.50", 1200.5],
    ["about 10k", 10000],
    ["1.1 million", 1100000],
    ["for 2 hours", 120],
    ["at 3pm", 15],
    ["in paris", "Paris, France"],
    ["Zürich", "Zurich"],
    ["tomorrow", "2031-04-09"],
    ["on 3 March", "03/03/2031"],
    ["in euros", "EUR"],
    ["order 12345", "ORD-12345"],
    ["hello", true],
    ["hello", "Thanks a lot for all your help"],
    ["巴黎的天气", "Paris"],
  ])("%s accounts for %j", (text, value) => expect(hinted(text, value)).toEqual([]));

  test.each([
    ["$250,000 over 30 years, by 09:00", 0],
    ["what is the weather?", "San Francisco"],
    ["book it", "2031-04-09"],
    ["write to John", "john@example.com"],
    ["cancel my order", "order_12345"],
  ])("%s does not account for %j", (text, value) => expect(hinted(text, value)).toEqual([["x"]]));

  test("the schema's own values are a source, and its limits are not", () => {
    for (const schema of [{ default: 0 }, { enum: [0, 5] }, { examples: [0] }, { description: "Use 0 for cash." }]) {
      expect(hinted("a loan", 0, { schema })).toEqual([]);
    }
    expect(hinted("a loan", 0, { schema: { minimum: 0, description: "From 0 to 1." } })).toEqual([["x"]]);
  });

  test("a result is a source for later calls only", () => {
    const items = conversation("go", [["find", '{"id":42}', '{"id":42}']], [["open", '{"id":42}', "opened"]]);
    expect(checkConversation(items)).toMatchObject([{ item: 1, severity: "hint", path: ["id"] }]);
  });

  test("a query is the model's to write", () => expect(hinted("hello", "kittens", { key: "query" })).toEqual([]));
});
