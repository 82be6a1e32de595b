import { expect, test } from "vitest";
import { readCondition } from "./condition";
import { parseStrict } from "./source";

const meets = (condition, value) => readCondition(condition).matches(parseStrict(value).source);

test.each([
  ["{}", '{"a":1}', true],
  ['{"a":1}', '{"b":2,"a":1.0}', true],
  ['{"a":1}', '{"a":"1"}', false],
  ['{"a":null}', "{}", false],
  ['{"a":"é"}', '{"a":"\\u00e9"}', true],
  ['{"id":9007199254740993}', '{"id":9007199254740992}', false],
  ['{"id":{"$gt":9007199254740992}}', '{"id":9007199254740993}', true],
  ['{"a":1}', '{"a":2,"a":1}', true],
  ['{"a":{"b":1}}', '{"a":{"b":1,"c":2}}', true],
  ['{"a":{"$eq":{"b":1}}}', '{"a":{"b":1,"c":2}}', false],
  ['{"a":[1,2]}', '{"a":[1,2,3]}', false],
  ['{"a":{"$contains":{"$in":[3,4]}}}', '{"a":[1,2,3]}', true],
  ['{"a":{"$gte":1,"$lt":5}}', '{"a":5}', false],
  ['{"a":{"$regex":"(?i)^hr-"}}', '{"a":"HR-7"}', true],
  ['{"a":{"$not":{"$regex":"^public/"}}}', "{}", true],
  ['{"a":{"$exists":false}}', '{"a":null}', false],
  ['\uFEFF{"a": 1, /* typed */ }', '{"a":1}', true],
])("%s on %s is %s", (condition, value, expected) => {
  expect(meets(condition, value)).toBe(expected);
});

test.each([
  ["", "it is empty"],
  ["[]", "one JSON object"],
  ["{a:1}", "double quotes"],
  ['{"a":{"$where":"1"}}', "`$where` is not one of"],
  ['{"a":{"$gt":"1"}}', "`$gt` takes a number"],
  ['{"a":{"$regex":"/refund/i"}}', "without slashes"],
  ['{"a":{"$regex":"("}}', "Invalid regular expression"],
])("%s is refused: %s", (condition, cause) => {
  expect(readCondition(condition).problem).toContain(cause);
});
