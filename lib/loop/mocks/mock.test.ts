import { afterEach, expect, test, vi } from "vitest";
import { readDefinition, schemaSourceOf } from "@/lib/wire/tool-definition";
import { EMPTY_MOCK, hasMock, withCase } from "./mock";
import { answer, textOf } from "./mocks.testing";

const ok = (text: string) => ({ text, isError: false });
const cases = [
  { when: '{"city": "Paris"}', ...ok("paris") },
  { when: '{"city": {"$regex": "^P"}}', text: "other", isError: true },
];

afterEach(() => vi.useRealTimers());

test("only the kind in use counts as a mock", () => {
  const mock = { ...EMPTY_MOCK, cases, code: " " };
  expect(hasMock(undefined)).toBe(false);
  expect((["fixed", "cases", "sequence", "function"] as const).filter((kind) => hasMock({ ...mock, kind }))).toEqual([
    "cases",
  ]);
});

test("a fixed value is the result as typed, and an empty one is no answer", async () => {
  expect(await answer({ text: '{"a": 1.0}', cases })).toEqual({ kind: "result", content: ok('{"a": 1.0}') });
  expect(await answer({})).toMatchObject({ kind: "no-answer" });
});

test("the first matching case answers, then the fixed value, then nothing", async () => {
  const ask = (city: string, text = "") =>
    answer({ kind: "cases", cases, text }, { argumentsText: JSON.stringify({ city }) });
  expect(await ask("Paris")).toEqual({ kind: "result", content: ok("paris"), how: "case 1" });
  expect(await ask("Porto")).toMatchObject({ content: { text: "other", isError: true }, how: "case 2" });
  expect(textOf(await ask("Oslo", "fallback"))).toBe("fallback");
  expect(await ask("Oslo")).toMatchObject({ kind: "no-answer" });
});

test("an unreadable condition fails with its number and cause", async () => {
  const outcome = await answer({ kind: "cases", cases: [...cases, { when: '{"a": {"$gt": "1"}}', ...ok("") }] });
  expect(outcome).toEqual({ kind: "failed", message: "The condition of case 3 cannot be read: `$gt` takes a number." });
});

test("a saved case answers exactly its arguments, and replaces its like", async () => {
  const first = withCase({ ...EMPTY_MOCK, cases }, '{"$gt": 1, "id": 12345678901234567891}', ok("old"));
  const mock = withCase(first, '{"id":12345678901234567891,"$gt":1}', ok("new"));
  expect(mock.cases?.map(({ text }) => text)).toEqual(["new", "paris", "other"]);
  expect(textOf(await answer(mock, { argumentsText: '{"$gt":1,"id":12345678901234567891}' }))).toBe("new");
  for (const argumentsText of ['{"$gt":1,"id":12345678901234567892}', '{"$gt":1,"id":12345678901234567891,"b":2}']) {
    expect(await answer(mock, { argumentsText })).toMatchObject({ kind: "no-answer" });
  }
  expect(textOf(await answer(withCase(undefined, "", ok("none")), { argumentsText: "" }))).toBe("none");
  expect(() => withCase(undefined, '{"a"', ok(""))).toThrow("not JSON");
});

test("a sequence goes step by step, and its last step repeats", async () => {
  const sequence = [{ text: "busy", isError: true }, ok("done")];
  const outcomes = await Promise.all(
    [0, 1, 5].map((earlierCalls) => answer({ kind: "sequence", sequence }, { earlierCalls })),
  );
  expect(outcomes).toMatchObject([
    { content: sequence[0], how: "step 1 of 2" },
    { content: sequence[1], how: "step 2 of 2" },
    { content: sequence[1], how: "step 2 of 2, repeated" },
  ]);
});

test("a delay holds the answer back, and an abort ends it", async () => {
  vi.useFakeTimers();
  const settled = vi.fn();
  const controller = new AbortController();
  answer({ text: "late", delayMs: 1000 }).then(settled);
  const endless = answer({ text: "never", delayMs: 2 ** 40 }, {}, controller.signal);
  await vi.advanceTimersByTimeAsync(999);
  expect(settled).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(1);
  expect(settled).toHaveBeenCalledWith({ kind: "result", content: ok("late") });
  controller.abort();
  expect(await endless).toMatchObject({ kind: "no-answer" });
});

test.each([
  ["outputSchema", "array"],
  ["output_schema", "array"],
  ["responseJsonSchema", "array"],
  ["response", "ARRAY"],
])("the output schema is read from %s", (field, type) => {
  const { definition } = readDefinition(JSON.stringify({ name: "a", [field]: { type } }));
  expect(definition).toMatchObject({ outputSchema: '{"type":"array"}', fields: [[field, `{"type":"${type}"}`]] });
});

test("the schema's source has its place in the definition", () => {
  const text = '{"function": {"name": "a", /* note */ "parameters": { "type": "object" }}}';
  expect(schemaSourceOf(text)?.span.offset).toBe(text.indexOf('{ "type"'));
});
