import { expect, test } from "vitest";
import { answer, textOf } from "../mocks.testing";

const run = (code: string, argumentsText = '{"n": 2}', earlierCalls = 0) =>
  answer({ kind: "function", code }, { argumentsText, earlierCalls });

test.each([
  "({ n }) => n * 2",
  "async (args) => args.n * 2;",
  "function (args) { return args.n * 2 }; ",
  "async function (args) { return args.n * 2 } // anonymous",
  "function mock(args) { return twice(args.n) }\nfunction twice(n) { return n * 2 }",
  "const twice = (n) => n * 2\nconst mock = (args) => twice(args.n)",
  "const factor = 2\nfunction mock({ n }) { return n < 2 ? factor : factor + mock({ n: n - 1 }) }",
  "export default async function (args) { return args.n * 2 }",
  "export default function mock(args) { return args.n * factor }\nexport const factor = 2",
  "export default ((args) => args.n * 2)",
  "export function mock(args) { return args.n * 2 }",
  "const mock = (args) => args.n * 2; export { mock as default }",
  "module.exports = (args) => args.n * 2",
  "const n = await Promise.resolve(args.n)\nif (n) return n * 2",
  "args.n * 2",
])("runs %j", async (code) => {
  expect(textOf(await run(code))).toBe("4");
});

test("a string is the text as it is, and anything else is JSON", async () => {
  expect(textOf(await run("() => 'a \"b\"\\u0000\\ud800'"))).toBe('a "b"\u0000\ud800');
  expect(textOf(await run("() => ({ a: [null, 2n ** 70n] })"))).toBe('{"a":[null,1180591620717411303424]}');
  expect(textOf(await run("() => null"))).toBe("null");
  expect(textOf(await run('{ "a": args.n }'))).toBe('{"a":2}');
});

test("arguments arrive whole", async () => {
  const text = '{"id":-9007199254740993,"safe":9007199254740991,"__proto__":{"a":1.5}}';
  expect(textOf(await run("(args) => args", text))).toBe(text);
  expect(textOf(await run("(args) => JSON.stringify(args)", text))).toBe(text);
  expect(textOf(await run("({ id, safe }) => [typeof id, typeof safe].join()", text))).toBe("bigint,number");
});

test("each call has its number and fresh state", async () => {
  const code = "(_, { callNumber }) => [callNumber, (globalThis.seen = (globalThis.seen ?? 0) + 1)]";
  expect(textOf(await run(code))).toBe("[1,1]");
  expect(textOf(await run(code, "{}", 1))).toBe("[2,1]");
});

test.each([
  ["throw new Error('No such order')", "No such order"],
  ["throw new RangeError('Too many')", "Too many"],
  ["throw { code: 404 }", '{"code":404}'],
  ["() => Promise.reject('Busy')", "Busy"],
])("%j is an error result", async (code, text) => {
  expect(await run(code)).toMatchObject({ kind: "result", content: { text, isError: true } });
});

test.each([
  ["const a = 1\nreturn a +* 2", "syntax error on line 2"],
  ["function (args) {\n  return [1,\n}", "syntax error on line 3"],
  ["export default\n(args) =>\n  args.a.b", "line 3: TypeError"],
  ["\nreturn missing", "line 2: ReferenceError: 'missing' is not defined"],
  ["() => fetch('/')", "no network, so there is no `fetch`"],
  ["() => new XMLHttpRequest()", "no network"],
  ["() => localStorage.key", "no storage"],
  ["() => new Promise((done) => setTimeout(done, 1))", "give the mock a delay"],
  ["import a from 'a'\nreturn a", "no modules"],
  ["() => import('a')", "no modules"],
  ["() => { for (;;) try { for (;;); } catch {} }", "stopped after 2 s"],
  ["for (;;) await 1", "stopped after 2 s"],
  ["() => new Promise(() => {})", "never settles"],
  ["const all = []; for (;;) all.push(new Array(1e5).fill(1))", "more than 64 MB"],
  ["const all = []; for (;;) all.push({ a: [1] })", "more than 64 MB"],
  ["function mock() { return mock() + 1 }", "nested too deeply"],
  ["() => { const a = {}; a.a = a; return a }", "circular"],
  ["(args) => { args.n }", "returned nothing"],
])("%j fails, and the next run works", async (code, cause) => {
  expect(await run(code)).toEqual({ kind: "failed", message: expect.stringContaining(cause) });
  expect(textOf(await run("() => 'alive'"))).toBe("alive");
});

test("what was printed is kept, within a limit, also when the function fails", async () => {
  expect(await run("console.log('got', args); args.a.b")).toMatchObject({ kind: "failed", logs: ['got {"n":2}'] });
  expect((await run("for (let i = 0; i < 5000; i++) console.log(i); return 1")).logs).toHaveLength(101);
});

test("a returned error is an error result, and arguments taken one by one are named as the fault", async () => {
  expect(await answer({ kind: "function", code: "() => new Error('x')" })).toMatchObject({
    content: { text: "x", isError: true },
  });
  const outcome = await answer({ kind: "function", code: "(city, unit) => city + ' in ' + unit" });
  expect(outcome).toMatchObject({ kind: "failed", message: expect.stringContaining("gets the arguments as one") });
});

test("`[object Object]` is ordinary text when it is given or meant", async () => {
  expect(textOf(await run("({ n }) => n", '{"n": "[object Object]"}'))).toBe("[object Object]");
  expect(textOf(await run("() => 'Error: ' + {}"))).toBe("Error: [object Object]");
});
