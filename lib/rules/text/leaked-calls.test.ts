import { describe, expect, test } from "vitest";
import { CallParser } from "@/lib/wire/text-calls/parser/call-parser";
import { delimited } from "@/lib/wire/text-calls/parser/delimited";
import { modelSyntaxes } from "@/lib/wire/text-calls/parser/model-syntaxes";
import { findLeakedCalls } from "./leaked-calls";

const TOOLS = ["f", "g"];
const recovered = (text, ...rest) =>
  findLeakedCalls(text, ...rest).calls.map(({ name, argumentsText }) => `${name} ${argumentsText}`);
const F = '{"name": "f", "arguments": {"n": 1.0}}';
const G = '{"arguments": {}, "name": "g"}';
const BOTH = ['f {"n": 1.0}', "g {}"];
const fenced = (text, language = "json") => `\`\`\`${language}\n${text}\n\`\`\``;

const LEAKS = [
  ["hermes", `Let me see.\n<tool_call>\n${F}\n</tool_call>\n<tool_call>${G}</tool_call>`, BOTH],
  ["hermes", `<tool_call>${F}\n<tool_call>${G}`, BOTH],
  ["hermes", `<think>For example, f.</think><tool_call>${F}\n${G}</tool_call>\nI will wait.`, BOTH],
  ["hermes", `See [TOOL_CALLS] or [a](b) { or \`x\n<tool_call>[${F}, ${G}]</tool_call>`, BOTH],
  ["hermes", fenced(`<tool_call>${F}</tool_call>`, "xml"), [BOTH[0]]],
  ["hermes", "<tool_call>{'name': 'f', 'arguments': {'on': True}}</tool_call>", ['f {"on": true}']],
  ["hermes", '<tool_call>{"name":"f","arguments":{"s":"</tool_call>\\""}}</tool_call>', ['f {"s":"</tool_call>\\""}']],
  ["hermes", '<tool_call>{"name":"f","arguments":{"a":1,}}</tool_call>', ['f {"a":1,}']],
  ["hermes", `<tool_call>{"name":"f","arguments":{"a":"x\n</tool_call><tool_call>${G}`, ['f {"a":"x', "g {}"]],
  ["hermes", '<tool_call>{"name":"f","arguments":{"a":"x</tool_call>', ['f {"a":"x']],
  ["hermes", '<tool_call>{"name":"f","arguments":{"a":[1,', ['f {"a":[1,']],
  ["hermes", '<tool_call>{"name":"g"}</tool_call>', ["g {}"]],
  [
    "qwen-xml",
    "<tool_call>\n<function=f>\n<parameter=s>\n a\nb\n</parameter>\n<parameter=n>\n1.0\n</parameter>\n</function>\n</tool_call>\n<function=g></function>",
    ['f {"s":" a\\nb","n":1.0}', "g {}"],
  ],
  ["qwen-xml", "<function=f><parameter=on>True<parameter=s>cu", ['f {"on":true,"s":"cu']],
  ["llama", `<|python_tag|>${F}; ${G}<|eom_id|>`, BOTH],
  ["llama", '<|python_tag|>f.call(query="a")', ['f {"query": "a"}']],
  ["llama", '<function=f>{"n": 1.0}</function><function=g>{}</function>', BOTH],
  ["llama", `${F}; ${G}`, BOTH],
  ["llama", '{"type":"function","function":{"name":"f","arguments":"{\\"n\\": 1.0}"}}', [BOTH[0]]],
  ["llama", `{"tool_calls": [${F}, ${G}]}`, BOTH],
  [
    "pythonic",
    `<|python_start|>[f(s='it\\'s "x")', n=-1.0, l=(None, {'k': False},),), g()]<|python_end|>`,
    ['f {"s": "it\'s \\"x\\")", "n": -1.0, "l": [null, {"k": false}]}', "g {}"],
  ],
  ["pythonic", '[f(s="cu', ['f {"s": "cu']],
  ["mistral", `[TOOL_CALLS] [${F}, ${G}]</s>`, BOTH],
  ["mistral", '[TOOL_CALLS]f[ARGS]{"n": 1.0}[TOOL_CALLS]g[CALL_ID]a1[ARGS]{}', BOTH],
  ["mistral", '[TOOL_CALLS]f{"n": 1.0}', [BOTH[0]]],
  [
    "harmony",
    '<|channel|>analysis<|message|>Use f.<|end|><|start|>assistant<|channel|>commentary to=functions.f <|constrain|>json<|message|>{"n": 1.0}<|call|><|start|>assistant to=functions.g<|channel|>commentary json<|message|>{}',
    BOTH,
  ],
  [
    "deepseek",
    `<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>function<｜tool▁sep｜>f\n${fenced('{"n": 1.0}')}<｜tool▁call▁end｜>\n<｜tool▁call▁begin｜>g<｜tool▁sep｜>{}<｜tool▁call▁end｜><｜tool▁calls▁end｜>`,
    BOTH,
  ],
  [
    "glm",
    "<tool_call>f\n<arg_key>s</arg_key>\n<arg_value>a <b></arg_value>\n<arg_key>n</arg_key><arg_value>[1.0]</arg_value>\n</tool_call>\n<tool_call>g</tool_call>",
    ['f {"s":"a <b>","n":[1.0]}', "g {}"],
  ],
  ["glm", "<tool_call>f<arg_key>s</arg_key><arg_value>cu", ['f {"s":"cu']],
  [
    "kimi",
    'On it.<|tool_calls_section_begin|>\n<|tool_call_begin|>functions.f:0<|tool_call_argument_begin|>{"n": 1.0}<|tool_call_end|><|tool_call_begin|> g:1 <|tool_call_argument_begin|> {} <|tool_call_end|><|tool_calls_section_end|>',
    BOTH,
  ],
  ["fenced-json", `I will check.\n\n${fenced(`[\n${F},\n${G}\n]`)}\n`, BOTH],
];

describe.each(LEAKS)("%s: %j", (rule, text, calls) => {
  test.each([[TOOLS], [undefined]])("is recovered with one finding, when the tools are %j", (tools) => {
    expect(recovered(text, tools)).toEqual(calls);
    expect(findLeakedCalls(text, tools).findings.map(({ rule }) => rule)).toEqual([`text/${rule}`]);
  });

  test("reads the same in pieces of any length, and loses no text", () => {
    const read = (length) => {
      const parser = new CallParser(modelSyntaxes());
      const pieces = text.match(new RegExp(`.{1,${length}}`, "gs"));
      const events = [...pieces.flatMap((piece) => parser.push(piece)), ...parser.end()];
      expect(events.map((event) => event.text).join("")).toBe(text);
      return events.filter(({ kind }) => kind === "calls");
    };
    for (const length of [1, 2, 3, 7, 20]) expect(read(length)).toEqual(read(text.length));
  });
});

test.each([
  "Hermes models put JSON between <tool_call> and </tool_call>, and Mistral uses [TOOL_CALLS] or [ARGS].",
  `It writes \`<tool_call>${F}</tool_call>\`.`,
  `A call looks like <tool_call>${F}</tool_call> in that format.`,
  `Here is an example:\n${fenced(F)}`,
  fenced('{"name": "f", "description": "Finds", "parameters": {}}'),
  fenced('{"name": "f", "version": "1.0"}'),
  fenced(`call = ${F}`, "python"),
  `The model emits <tool_call>${F}</tool_call> when it wants a tool.`,
  `I sent ${F}, and it worked.`,
  "[f(1, 2)]",
  "[f(n=x) for x in xs]",
  "<function=f> is how it starts",
])("%j is only text", (text) => {
  for (const tools of [TOOLS, undefined]) expect(findLeakedCalls(text, tools)).toEqual({ calls: [], findings: [] });
});

test("JSON needs the name of an offered tool, and tags do not", () => {
  expect(recovered(fenced(F), ["other"])).toEqual([]);
  expect(recovered(`<tool_call>${F}</tool_call>`, ["other"])).toEqual([BOTH[0]]);
  expect(recovered(`Hermes emits:\n<tool_call>${F}</tool_call>\nThe server parses it.`, ["other"])).toEqual([]);
  expect(recovered(`Sure: ${F} Then I will answer.`, TOOLS)).toEqual([BOTH[0]]);
  expect(recovered(`${fenced(F)}\nThis goes in the body.`)).toEqual([]);
  expect(findLeakedCalls(fenced(F)).findings).toMatchObject([{ severity: "warning" }]);
});

test("the span covers the delimiters", () => {
  const block = `<tool_call>${F}</tool_call>`;
  expect(findLeakedCalls(`Hi ${block}\n`).calls[0].span).toEqual({ start: 3, end: 3 + block.length });
});

test("the schema types Qwen's values", () => {
  const properties = { zip: { type: "string" }, n: { type: "integer" }, bad: { type: "integer" } };
  const text =
    "<function=f><parameter=zip>123</parameter><parameter=n>4</parameter><parameter=bad>x</parameter></function>";
  expect(recovered(text, TOOLS, new Map([["f", JSON.stringify({ properties })]]))).toEqual([
    'f {"zip":"123","n":4,"bad":"x"}',
  ]);
});

test("with other delimiters, text is passed on at once and only a possible delimiter is held back", () => {
  const parser = new CallParser([delimited("own", "<<", ">>")]);
  expect(parser.push("a <")).toEqual([{ kind: "text", text: "a " }]);
  expect(parser.push("b <")).toEqual([{ kind: "text", text: "<b " }]);
  expect(parser.push(`<${G}>`)).toEqual([]);
  expect(parser.push(">!")).toMatchObject([{ calls: [{ name: "g", argumentsText: "{}" }] }, { text: "!" }]);
});

test.each(['{"', "[", "<tool_call>", '<tool_call>{"a":"', "[f(a=", "<function=f><parameter=a>", "`", "[f(a='\\"])(
  "20,000 times %j is read to its end",
  (piece) => {
    const parser = new CallParser(modelSyntaxes());
    const text = piece.repeat(20_000);
    expect([...parser.push(text), ...parser.end()].map((event) => event.text).join("")).toHaveLength(text.length);
  },
);
