import { expect, test } from "vitest";
import { checkResult } from "./check-result";

const outputSchema = '{"type":"object","properties":{"celsius":{"type":"number"}},"required":["celsius"]}';

test.each([
  ['{"celsius":"18"}', '`celsius` must be a number. The tool returned the string "18".'],
  ["{}", "`celsius` is required and must be a number. The result leaves it out."],
  ["7", "The result must be an object. The tool returned the number 7."],
  ["", "The result is not JSON, which `outputSchema` asks for: it is empty."],
])("%s fails", (text, message) => {
  expect(checkResult({ text, isError: false, outputSchema })).toMatchObject({
    schema: "fail",
    findings: [{ message }],
  });
});

test("there is a verdict only for a success with a schema", () => {
  expect(checkResult({ text: '{"celsius":18}', isError: false, outputSchema })).toEqual({
    schema: "pass",
    findings: [],
  });
  expect(checkResult({ text: "no", isError: true, outputSchema })).toEqual({ findings: [] });
  expect(checkResult({ text: "no", isError: false })).toEqual({ findings: [] });
});

test("a fault in each of very many rows is a failure, with the first few listed", () => {
  const text = JSON.stringify({ rows: Array(200_000).fill(0) });
  const schema = '{"properties":{"rows":{"items":{"type":"string"}}}}';
  const verdict = checkResult({ text, isError: false, outputSchema: schema });
  expect(verdict.schema).toBe("fail");
  expect(verdict.findings.length).toBeLessThan(25);
});

test("a faulty schema passes nothing", () => {
  expect(checkResult({ text: "{}", isError: false, outputSchema: '{"type":"dict"}' }).schema).toBe("unchecked");
});

test("the size in tokens is called an estimate", () => {
  const { findings } = checkResult({ text: "a".repeat(123_456), isError: true });
  expect(findings[0].message).toContain("123,456 characters, an estimated 31,000 tokens");
});
