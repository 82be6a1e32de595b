import { expect, test } from "vitest";
import { sessionOf } from "@/lib/trials/bfcl/session";
import { answerLine, casesIn, FERRY, questionLine } from "./lines.testing";
import { readBfclFile } from "./read-file";
import { looksLikeBfcl } from "./records";

const LINES = [questionLine("irrelevance_0", 'A "}" and a \\'), questionLine("irrelevance_1")];
const VALUES = LINES.map((line) => JSON.parse(line));
const ANSWER = answerLine("simple_0", '{"port": ["Oslo"]}');
const changed = (fields) => JSON.stringify({ ...VALUES[0], ...fields });

test.each([
  ["a BOM, CRLF and blank lines", `\uFEFF\r\n${LINES.join("\r\n\r\n")}\r\n`],
  ["a JSON array", JSON.stringify(VALUES, null, 2)],
  ["jq's layout", VALUES.map((value) => JSON.stringify(value, null, 2)).join("\n")],
  ["a code fence and a comment", ["```jsonl", "# A {sample}", ...LINES, "```"].join("\n")],
  ["no line ends", LINES.join("")],
  ["sorted keys", VALUES.map(({ id, question, ...rest }) => JSON.stringify({ ...rest, id, question })).join("\n")],
])("a file with %s reads as the plain one", (_, text) => {
  expect(looksLikeBfcl(text)).toBe(true);
  expect(readBfclFile(text)).toEqual(readBfclFile(LINES.join("\n")));
});

test("a response that has a `question` in its arguments is not BFCL", () => {
  expect(looksLikeBfcl('{"id": "msg_1", "content": [{"input": {"question": ["Why?"]}}]}')).toBe(false);
});

test("types become JSON Schema's at every depth, and values that look like types stay", () => {
  const parameters = {
    type: "dict",
    properties: {
      type: { type: "any", enum: ["dict"], default: { type: "float" } },
      grid: { type: "tuple", items: { type: "array", items: { type: "dict", properties: { x: { type: "float" } } } } },
      extra: { additionalProperties: { anyOf: [{ type: ["float", "null"] }] } },
    },
  };
  const [{ functions }] = casesIn(questionLine("irrelevance_0", "Hi", [{ name: "a.b.c", parameters }]));
  expect(JSON.parse(functions[0].definition)).toEqual({
    name: "a_b_c",
    parameters: {
      type: "object",
      properties: {
        type: { enum: ["dict"], default: { type: "float" } },
        grid: {
          type: "array",
          items: { type: "array", items: { type: "object", properties: { x: { type: "number" } } } },
        },
        extra: { additionalProperties: { anyOf: [{ type: ["number", "null"] }] } },
      },
    },
  });
});

test("two names that differ only in a dot stay apart", () => {
  const [{ functions }] = casesIn(questionLine("irrelevance_0", "Hi", [FERRY, { ...FERRY, name: "ferry_book" }]));
  expect(functions.map(({ sentName }) => sentName)).toEqual(["ferry_book_2", "ferry_book"]);
});

test("system messages and earlier replies are kept", () => {
  const messages = ["system", "user", "assistant", "user"].map((role, at) => ({ role, content: `${role} ${at}` }));
  const session = sessionOf(casesIn(changed({ question: [messages] }))[0]);
  expect(session.system).toBe("system 0");
  expect(session.turns).toMatchObject([
    { kind: "user", text: "user 1" },
    { kind: "written", text: "assistant 2" },
    { kind: "user", text: "user 3", id: session.head },
  ]);
});

test("answers are found by id, and spare ones do no harm", () => {
  const [one, ...others] = casesIn(answerLine("simple_9", "{}"), ANSWER, questionLine("simple_0"));
  expect(one.expected).toEqual({ kind: "calls", groundTruth: '[{"ferry.book": {"port": ["Oslo"]}}]' });
  expect(others).toEqual([]);
});

test.each([
  [[LINES[0], LINES[1].slice(0, -2), LINES[0]], "The entry that starts on line 2 is not JSON"],
  [[LINES[0], "", "oops"], "starts on line 3"],
  [[LINES[0], '{"question": []}'], "The entry on line 2 has no `id`"],
  [[LINES[0], LINES[0]], "`irrelevance_0` is the id of more than one question."],
  [[questionLine("multi_turn_base_0")], "is a multi-turn case"],
  [[questionLine("simple_java_3")], "is a Java case"],
  [[questionLine("javascript_3")], "is a JavaScript case"],
  [[changed({ question: [...VALUES[0].question, ...VALUES[0].question] })], "has 2 turns"],
  [[changed({ question: [[]] })], "has no message from the user"],
  [[changed({ function: undefined })], "has no `function` list"],
  [[ANSWER], "These are BFCL answers."],
  [[questionLine("multiple_0"), ANSWER], "There is no answer for `multiple_0`. The answers start with `simple_0`."],
  [
    [questionLine("simple_0", "Hi", [{ name: "other" }]), ANSWER],
    "calls `ferry.book`, which its question does not offer",
  ],
  [
    [questionLine("simple_0"), answerLine("simple_0", '{"port": "Oslo"}')],
    "has a `ground_truth` that is not a list of",
  ],
])("bad input is refused with its cause: %#", (lines, message) => {
  expect(() => casesIn(...lines)).toThrow(message);
});
