import { describe, expect, test } from "vitest";
import { splitFrames } from "@/lib/wire/frames";
import { readResponse } from "@/lib/wire/reader";
import { PROVIDER_RULES } from "../provider/rules";
import { findingsOfExample as ofText } from "../text/check-example";
import { TEXT_RULES } from "../text/rules";
import { findingsOfExample } from "./check-example";
import { checkResponse, explainsBrokenCall } from "./check-response";
import { CALL, CUT_CALL, callChunk, chatCalls, chatFrames, chunk, DONE, geminiStream } from "./examples";
import { STREAM_RULES } from "./rules";

describe.each([
  ...[...STREAM_RULES, ...PROVIDER_RULES].map((rule) => ({ ...rule, check: findingsOfExample })),
  ...TEXT_RULES.map((rule) => ({ ...rule, check: ofText })),
])("$id", (rule) => {
  const raised = (example) => rule.check(rule, example).map((finding) => finding.rule);
  test.each(rule.examples.passing)("lets passing example %# through", (example) => {
    expect(raised(example)).not.toContain(rule.id);
  });
  test.each(rule.examples.failing)("is the only finding on failing example %#", (example) => {
    expect(raised(example)).toEqual([rule.id]);
  });
});

const check = ({ wire, body }, more = {}) =>
  checkResponse({ wire, reading: readResponse(wire, body), frameCount: splitFrames(body).length, ...more });
const brief = (example, more) =>
  check(example, more).map(({ rule, severity, frame }) => `${rule} ${severity} ${frame}`);

const HELLO = chunk({ content: "Hello" });
const USAGE = 'data: {"choices":[],"usage":{}}\n\n';
const LEAK = '<tool_call>{"name":"search","arguments":{}}</tool_call>';

test.each([
  [chatCalls(HELLO, callChunk({ id: "a" }, "f", "{"), callChunk({}, undefined, "}")), "stream/missing-index warning 1"],
  [chatCalls(HELLO, HELLO, callChunk({ index: 0 }, "f")), "stream/missing-id warning 2"],
  [chatFrames(CALL, chunk({}, "stop"), USAGE, DONE), "stream/finish-reason warning 1"],
  [chatFrames(CUT_CALL, chunk({}, "length"), USAGE), "stream/token-limit error 1"],
  [chatFrames(HELLO, chunk({}, "length"), DONE), "stream/token-limit warning 1"],
  [chatFrames(CALL, chunk({}, "tool_calls"), "data: [DO"), "stream/no-closing-event hint 2"],
  [chatFrames(HELLO, callChunk({ index: 0 }, undefined, "")), "stream/no-ending error 1"],
  [chatFrames(CUT_CALL, 'data: {"error":"Gone"}\n\n', chunk({}, "error")), "provider/error error 1"],
  [chatCalls(chunk({ role: "assistant" }), chunk({ content: LEAK })), "text/hermes error 1"],
  [chatFrames(chunk({ reasoning_content: LEAK }, "stop"), DONE), "text/hermes error 0"],
])("one cause is one finding, at its frame (%#)", (example, expected) => {
  expect(brief(example)).toEqual([expected]);
});

test("what is normal raises nothing", () => {
  expect(check(chatFrames(CALL, chunk({}, "stop"), DONE), { isForced: true })).toEqual([]);
  expect(check(chatCalls(chunk({ content: LEAK }), CALL))).toEqual([]);
  expect(check(chatFrames(chunk({ reasoning_content: LEAK }), HELLO, chunk({}, "stop"), DONE))).toEqual([]);
  expect(check(geminiStream("STOP", { text: "Hello" }))).toEqual([]);
});

test("faults with causes of their own are all reported", () => {
  expect(brief(chatFrames(callChunk({ id: "a" }, "f", "{")))).toEqual([
    "stream/no-ending error 0",
    "stream/missing-index warning 0",
  ]);
  expect(brief(chatFrames("data: oops\n\n", CUT_CALL, chunk({}, "length"), DONE))).toEqual([
    "stream/token-limit error 2",
    "stream/garbage error 0",
  ]);
});

test("a provider's error is quoted with its status, code and upstream words", () => {
  const error = { message: "Provider returned error", code: "busy", metadata: { raw: "Try\nlater" } };
  expect(check(chatFrames(JSON.stringify({ error })), { status: 429 })[0].message).toBe(
    "The provider answered 429 (`busy`): “Provider returned error” “Try later”",
  );
});

test("only a cut explains a broken call", () => {
  expect(explainsBrokenCall(check(chatFrames(CUT_CALL)))).toBe(true);
  expect(explainsBrokenCall(check(chatFrames(CUT_CALL, chunk({}, "stop"), DONE)))).toBe(false);
});
