import { expect, test } from "vitest";
import { answerFrom } from "./answer";
import { roundsIn } from "./exchanges";

const call = (id, city) => ({ kind: "call", id, name: "look", argumentsText: JSON.stringify({ city }) });
const result = (id, text, isError = false) => ({ kind: "result", id, text, isError });
const retell = (items) => answerFrom(roundsIn(items).flat());
const answer = (text, isError) => retell([call("1", "Oslo"), result("1", text, isError)]);

test.each([
  ['{"city":"Oslo","wind":{"speedKph":12}}', "For Oslo, the wind speed kph is 12."],
  ['{"id":12345678901234567890}', "For Oslo, the id is 12345678901234567890."],
  ["84", "`look` returned 84 for Oslo."],
  ["Sunny all day", "`look` returned this for Oslo: Sunny all day."],
  ["[]", "`look` found no matches for Oslo."],
  ['{"query":"x","results":[],"total":0}', "`look` found no matches for Oslo."],
  ['{"high":3,"alerts":[]}', "For Oslo, the high is 3 and the alerts are empty."],
  ["Passwords must be long", "`look` returned this for Oslo: Passwords must be long."],
  ["The city must be in Norway", "`look` failed for Oslo: The city must be in Norway."],
  ["", "`look` returned nothing for Oslo."],
  ['["a","b"]', "`look` returned 2 items for Oslo:\n\n- a\n- b"],
  ['{"hits":[{"title":"A","rank":1}]}', "Hits for Oslo (1 item):\n\n- title: A, rank: 1"],
  ['{"error":{"message":"No such city"}}', "`look` failed for Oslo: No such city."],
  ["Error: no route", "`look` failed for Oslo: no route."],
  ['{"error":null}', "For Oslo, the error is null."],
])("retells %s", (text, expected) => {
  expect(answer(text)).toBe(expected);
});

test("a flagged result is a failure whatever it says", () => {
  expect(answer("timeout", true)).toBe("`look` failed for Oslo: timeout.");
});

test("results find their calls in any order", () => {
  const items = [call("1", "Oslo"), call("2", "Rome"), result("2", '{"high":14}'), result("1", '{"high":3}')];
  expect(retell(items)).toBe("For Rome, the high is 14.\n\nFor Oslo, the high is 3.");
});

test("a huge result is told briefly, with a count of what is left out", () => {
  const rows = Array.from({ length: 100_000 }, (_, id) => ({ id, name: "a name long enough to make 5 MB" }));
  expect(answer(JSON.stringify(rows))).toMatch(
    /^`look` returned 100,000 items.{1,400}and 99995 more\n\nThe result has [\d,]+ characters/s,
  );
  expect(answer("word ".repeat(1_000_000))).toMatch(/^.{1,400}…\n\nThe result has 5,000,000 characters.{1,40}$/);
});
