import { expect, test } from "vitest";
import { answerLine, casesIn, questionLine } from "@/lib/import/bfcl/lines.testing";
import { expectedWords } from "./expected-words";
import { faultsOf, scoreOf } from "./score";

const call = (argumentsText, name = "ferry_book") => ({ kind: "call" as const, name, argumentsText });
const caseWith = (...accepted) => casesIn(questionLine("simple_0"), answerLine("simple_0", ...accepted))[0];
const score = (one, ...calls) => scoreOf(one, faultsOf(one, calls));

/** One parameter beside the required one. */
function reasonFor(name, accepted, given) {
  const one = caseWith(`{"port": ["Oslo"], "${name}": ${accepted}}`);
  return score(one, call(`{"port": "Oslo"${given === undefined ? "" : `, "${name}": ${given}`}}`)).reasons.join(" ");
}

test.each([
  ["seats", "[4, 5]", "5"],
  ["seats", '[5, ""]', undefined],
  ["seats", '["any", 5]', '"Any"'],
  ["budget", "[5.0]", "5"],
  ["budget", "[1e-3]", "0.001"],
  ["position", "[[1.0, 2.5]]", "[1, 2.5]"],
  ["decks", '[[1], ""]', "[]"],
  ["decks", '["data[0]"]', '"data[0]"'],
  ["tag", `["it's A-1, b/2"]`, String.raw`"IT\"S a1_b2.*^"`],
  ["tag", "[7]", "7"],
  ["car", '[{"make": ["Saab", "Volvo"], "length": [4.0, ""]}]', '{"make": "volvo"}'],
  ["pets", '[[{"kind": ["cat"]}, {"kind": ["dog"]}]]', '[{"kind": "Cat"}, {"kind": "dog"}]'],
])("%s that accepts %s passes with %s", (name, accepted, given) => {
  expect(reasonFor(name, accepted, given)).toBe("");
});

test.each([
  ["seats", "[5]", "5.0", "Wrong type: `seats` must be an integer, and `5.0` is a float."],
  ["seats", "[50]", "5e1", "Wrong type"],
  ["seats", "[5]", '"5"', '`"5"` is a string'],
  ["seats", "[1]", "true", "is a boolean"],
  ["seats", '[5, ""]', "null", "is null"],
  ["seats", '[5, ""]', '""', "Wrong type"],
  ["seats", '[5, ""]', "6", "Wrong value: `seats` is `6`. The answer accepts `5` or leaving it out."],
  ["seats", "[9007199254740993]", "9007199254740992", "Wrong value"],
  ["seats", "[5]", undefined, "Missing parameter: the answer does not let `seats` be left out."],
  ["cabin", "[1]", "1", "Unexpected parameter: `cabin` is not in the schema."],
  ["decks", '[[1, 2], ""]', "[1, 2.0]", "Wrong type: an item of `decks` must be an integer"],
  ["decks", "[[1, 2]]", "[2, 1]", "Wrong value"],
  ["decks", "[[1, 2]]", "[1]", "Wrong value"],
  ["tag", '["a"]', '"a!"', "Wrong value"],
  ["car", '[{"make": ["Saab"]}]', '{"make": "Fiat"}', "differs at the key `make`"],
  ["car", '[{"make": ["Saab"]}]', "{}", "differs at the key `make`"],
  ["car", '[{"make": ["Saab"]}]', '{"make": "Saab", "__proto__": 1}', "differs at the key `__proto__`"],
  ["pets", '[[{"kind": ["cat"]}, {"kind": ["dog"]}]]', '[{"kind": "dog"}, {"kind": "cat"}]', "Wrong value"],
])("%s that accepts %s fails with %s", (name, accepted, given, reason) => {
  expect(reasonFor(name, accepted, given)).toContain(reason);
});

test.each([
  [[], "Wrong number of calls: expected 1 call, and got none.", { tool: false }],
  [[call("{}"), call("{}")], "Wrong number of calls: expected 1 call, and got 2.", { tool: false }],
  [[call("{}", "ferry")], "Wrong function name: expected `ferry.book`, and got `ferry`.", { tool: false }],
  [[call('{"port": "Os')], "Unreadable arguments: those of `ferry_book` are not JSON", { tool: true, valid: false }],
  [[call("[]")], "are not an object", { tool: true, valid: false }],
  [[call("{}")], "Missing parameter: `port` is required.", { tool: true, valid: false }],
  [[call('{"port": "Oslo", "seats": 1}')], "`seats` is not in the answer.", { tool: true, valid: false }],
  [[call('{"port": "Kiel"}')], "Wrong value", { tool: true, valid: true, values: false }],
])("a failure names its rule, and scores the aspects up to it: %j", (calls, reason, scores) => {
  const result = score(caseWith('{"port": ["Oslo", ""]}'), ...calls);
  expect(result).toEqual({ passed: false, reasons: [expect.stringContaining(reason)], scores });
});

test("parallel calls match one to one in any order, also where the first fit is the wrong one", () => {
  const one = caseWith('{"port": ["Oslo", "Kiel"]}', '{"port": ["Oslo"]}');
  const [oslo, kiel] = [call('{"port": "Oslo"}'), call('{"port": "Kiel"}')];
  expect(score(one, oslo, kiel).passed).toBe(true);
  expect(score(one, kiel, oslo).passed).toBe(true);
  expect(score(one, call('{"port": "Kiel", "stray": 1}'), oslo).reasons).toEqual([
    "Unexpected parameter: in call 1, `stray` is not in the schema.",
  ]);
  expect(score(one, kiel, kiel).reasons).toEqual([
    'Wrong value: in call 2, `port` is `"Kiel"`. The answer accepts `"Oslo"`.',
  ]);
});

test("a wrong parallel call is held against the answer that it is nearest to", () => {
  const one = caseWith('{"port": ["Oslo"], "seats": [1]}', '{"port": ["Kiel"], "seats": [2]}');
  const { reasons } = score(one, call('{"port": "Kiel", "seats": 2.0}'), call('{"port": "Oslo", "seats": 3}'));
  expect(reasons).toEqual([
    expect.stringMatching(/^Wrong type: in call 1/),
    expect.stringMatching(/^Wrong value: in call 2/),
  ]);
});

test("irrelevance wants no call, and relevance any", () => {
  const [irrelevant, relevant] = casesIn(questionLine("live_irrelevance_0-0-0"), questionLine("live_relevance_0-0-0"));
  expect(score(irrelevant)).toEqual({ passed: true, reasons: [], scores: { tool: true } });
  expect(score(irrelevant, call("{")).reasons).toEqual([
    "Call in an irrelevance case: expected no call, and `ferry.book` was called.",
  ]);
  expect([score(relevant).passed, score(relevant, call("{}")).passed]).toEqual([false, true]);
});

test("what is expected is told with the name that the model sees", () => {
  expect(expectedWords(caseWith('{"port": ["Oslo", "OSL"], "budget": [5.0, ""]}'))).toBe(
    'Expected: ferry_book(port: "Oslo" or "OSL"; budget: 5.0 or left out)',
  );
});
