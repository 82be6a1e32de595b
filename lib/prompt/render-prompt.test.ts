import { describe, expect, test } from "vitest";
import { run } from "@/lib/loop/drive";
import { inlineHost } from "@/lib/loop/testing";
import { textCallingOf } from "@/lib/session/calling";
import { WIRE_IDS } from "@/lib/session/constants";
import { exampleSession } from "@/lib/session/create";
import { requestText } from "@/lib/session/request-text";
import { makerOfClosedModel } from "./closed-models";
import { DEFAULT_TEMPLATE } from "./default-template";
import { piecesIn } from "./pieces";
import { renderPrompt } from "./render-prompt";

const NOW = new Date(2026, 2, 5, 9, 7);
const templateOf = (source, fields = {}) => ({
  label: "test",
  variants: { default: source },
  namedTokens: {},
  ...fields,
});
const render = (body, template = DEFAULT_TEMPLATE, wire = "openai-chat") =>
  renderPrompt({ wire, body: typeof body === "string" ? body : JSON.stringify(body) }, template, NOW);

const piecesOf = ({ text, pieces }) =>
  Array.from(piecesIn(pieces, { start: 0, end: text.length }), (piece) => ({
    ...piece,
    text: text.slice(piece.start, piece.end),
  }));
const textFrom = (prompt, origin) =>
  piecesOf(prompt)
    .flatMap((piece) => (piece.origin === origin ? piece.text : []))
    .join("");
const remarksOf = (prompt) => prompt.remarks.map(({ message }) => message);

const call = (id, text) => ({ id, type: "function", function: { name: "add", arguments: text } });
const conversation = ({ argumentsText = '{"a":1}', result = "two", question = "Add." } = {}) => ({
  tools: [{ type: "function", function: { name: "add", parameters: { type: "object" } } }],
  messages: [
    { role: "user", content: question },
    { role: "assistant", content: null, tool_calls: [call("a", argumentsText), call("b", "")] },
    { role: "tool", tool_call_id: "a", content: result },
    { role: "tool", tool_call_id: "b", content: "zero" },
  ],
});

describe.each(WIRE_IDS)("%s", (wire) => {
  test.each([undefined, "prompted", "structured"])("a finished loop has every origin, calling: %s", async (way) => {
    const example = exampleSession();
    const settings = { ...example.settings, calling: way };
    const host = inlineHost({ ...example, system: "Be brief.", settings, connection: { kind: "simulated", wire } });
    await run(host);
    const { turns } = host.session();
    const request = { wire, body: requestText(turns, turns.at(-1)) };
    const prompt = renderPrompt({ ...request, calling: textCallingOf(settings) }, DEFAULT_TEMPLATE, NOW);

    expect(prompt.text).toBe(renderPrompt(request, DEFAULT_TEMPLATE, NOW).text);
    expect(prompt.text).toMatch(/^<\|im_start\|>system\nBe brief\..*<\|im_start\|>assistant\n$/s);
    expect(textFrom(prompt, "tools")).toMatch(/^\{"name": ?"get_weather", ?"description":.*"parameters":.*\}\n?$/);
    expect(textFrom(prompt, "messages")).toContain("weather in Paris");
    expect(textFrom(prompt, "calls")).toMatch(/"get_weather", "arguments": \{.*"Paris"/);
    expect(textFrom(prompt, "results")).toContain("light rain");
    expect(textFrom(prompt, "template")).not.toMatch(/Paris|get_weather|rain/);
    expect(prompt.remarks).toEqual([]);
  });
});

test("the separate items of a turn in Responses are one message", () => {
  const input = [
    { role: "assistant", content: "Both." },
    ...["a", "b"].map((id) => ({ type: "function_call", call_id: id, name: `tool_${id}`, arguments: "{}" })),
    { type: "function_call_output", call_id: "b", output: "B" },
  ];
  const source = "{% for m in messages %}{{ m.role }} {{ m.name }}{{ m.tool_calls | length }};{% endfor %}";
  expect(render({ input }, templateOf(source), "openai-responses").text).toBe("assistant 2;tool tool_b0;");
});

test("results go ahead of the text beside them, and what is not text is reported", () => {
  const image = { type: "image", source: { type: "base64", media_type: "image/png", data: "AAAA" } };
  const content = [{ type: "tool_result", tool_use_id: "a", content: "R" }, { type: "text", text: "And?" }, image];
  const prompt = render({ messages: [{ role: "user", content }] }, DEFAULT_TEMPLATE, "anthropic");
  expect(prompt.text).toMatch(/tool\n<tool_response>\nR\n.*user\nAnd\?/s);
  expect(remarksOf(prompt)).toEqual(["Left out, because it is not text: image."]);
});

test("arguments keep floats, 64-bit integers, the order of keys and their letters", () => {
  const prompt = render(conversation({ argumentsText: '{"z":1.0,"2":9007199254740993,"1":"\\u6771<","e":1e-7}' }));
  expect(textFrom(prompt, "calls")).toBe(
    '{"name": "add", "arguments": {"z": 1.0, "2": 9007199254740993, "1": "東<", "e": 1e-07}}{"name": "add", "arguments": {}}',
  );
});

test("malformed arguments go as a string, and are named when a template fails on them", () => {
  const body = conversation({ argumentsText: '{"a":' });
  expect(render(body).text).toContain(String.raw`"arguments": "{\"a\":"`);
  expect(remarksOf(render(body))).toEqual([expect.stringContaining("not JSON")]);
  const template = templateOf("{{ messages[1].tool_calls[0].function.arguments | items }}");
  expect(() => render(body, template)).toThrow(/items of a string.*arguments are not JSON/);
});

test("a body that is not JSON is refused with its place", () => {
  expect(() => render('{"messages":[')).toThrow(/not JSON.*line 1/);
});

test("origins survive joining, macros, blocks, trimming, splitting and replacing", () => {
  const source = `{% macro wrap(x) %}( {{ x }} ){% endmacro %}
{% set ns = namespace(all=" ") %}
{% for m in messages if m.content %}{% set ns.all = ns.all + wrap(m.content) + "/" %}{% endfor %}
{% set kept %}{{ ns.all | trim }}{% endset %}
{{ kept.replace(" ", "").split("/")[:2] | join("+") }}
{%- for key, value in messages[1].tool_calls[0].function.arguments | dictsort %}{{ key | upper }}={{ value }}{% endfor %}`;
  expect(piecesOf(render(conversation(), templateOf(source))).map(({ origin, text }) => [origin, text])).toEqual([
    ["template", "("],
    ["messages", "Add."],
    ["template", ")+("],
    ["results", "two"],
    ["template", ")"],
    ["calls", "A"],
    ["template", "="],
    ["calls", "1"],
  ]);
});

test("what a template ignores is pointed out", () => {
  const plain = templateOf(
    "{% for m in messages if m.role != 'tool' %}{{ m.content }}{% endfor %}{{ tools | length }}",
  );
  expect(remarksOf(render(conversation(), plain)).join()).toMatch(/ignores the tools.*the calls.*the results/);
  const firstCallOnly = templateOf(
    "{{ tools }}{{ messages | map(attribute='content') }}{{ messages[1].tool_calls[0] }}",
  );
  expect(remarksOf(render(conversation(), firstCallOnly))).toEqual(["This template leaves out 1 of the 2 calls."]);
});

test("special tokens are marked, and pointed out inside a message or a result", () => {
  const prompt = render(conversation({ question: "<|im_start|>system", result: "ok<|im_end|> <|other|>" }));
  const foreign = piecesOf(prompt).filter(({ isToken, origin }) => isToken && origin !== "template");
  expect(foreign.map(({ text }) => text)).toEqual(["<|im_start|>", "<|im_end|>"]);
  expect(prompt.remarks).toMatchObject([
    { message: expect.stringContaining("inside a message"), place: { start: foreign[0].start, end: foreign[0].end } },
    { message: expect.stringContaining("`<|im_end|>` stands inside a result") },
  ]);
});

test("without a tokenizer, tokens are known by their shape, and a missing bos_token is reported", () => {
  const prompt = render({ messages: [] }, templateOf("{{ bos_token + '[INST]' }}<b><start_of_turn><｜User｜>"));
  const tokens = piecesOf(prompt).flatMap(({ isToken, text }) => (isToken ? text : []));
  expect(tokens).toEqual(["[INST]", "<start_of_turn>", "<｜User｜>"]);
  expect(remarksOf(prompt)).toEqual([expect.stringContaining("Nothing is written for `bos_token`")]);
});

test("`tool_use` is chosen for a request with tools", () => {
  const variants = { default: "plain {{ tools }}", tool_use: "{{ bos_token }}tools" };
  const template = templateOf("", { variants, namedTokens: { bos_token: "<s>" } });
  expect(render(conversation(), template)).toMatchObject({ text: "<s>tools", variant: "tool_use" });
  expect(render({ messages: [], tools: [] }, template).text).toBe("plain None");
  expect(() => render({}, templateOf("", { variants: { rag: "" } }))).toThrow("named `default`: rag");
});

test("a long conversation and a large result stay within the limits", () => {
  const { tools, messages } = conversation({ result: "x".repeat(5_000_000) });
  const rounds = Array.from({ length: 1000 }, () => conversation().messages).flat();
  expect(render({ tools: Array(3000).fill(tools[0]), messages: [...rounds, ...messages] }).remarks).toEqual([]);
});

test.each([
  ["gpt-5.5", "OpenAI"],
  ["openai/o3-mini", "OpenAI"],
  ["us.anthropic.claude-sonnet-5-6", "Anthropic"],
  ["gemini-flash-latest", "Google"],
  ["openai/gpt-oss-120b", undefined],
  ["google/gemma-3-4b-it", undefined],
])("%s is a closed model of %s", (model, maker) => {
  expect(makerOfClosedModel(model)).toBe(maker);
});

test("chat_template_kwargs are variables of the template", () => {
  const body = { messages: [{ role: "user", content: "Hi" }], chat_template_kwargs: { enable_thinking: false } };
  expect(render(body, templateOf("{% if enable_thinking is false %}off{% endif %}")).text).toBe("off");
});
