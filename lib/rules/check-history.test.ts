import { describe, expect, test } from "vitest";
import { applyEdits } from "@/lib/json/edit";
import { parseStrict } from "@/lib/json/source";
import { checkHistoryExample as check } from "./history/request/check-example";
import { anthropic, ask, chat, gemini, responses, sentWith } from "./history/request/examples";
import { HISTORY_RULES } from "./history/request/rules";

const summary = (example, given) =>
  check(example, given).map(({ severity, rule, path }) => `${severity} ${rule.slice(8)} ${path.join(".")}`);
const edited = (example, { fix }) => ({
  ...example,
  body: JSON.parse(applyEdits(JSON.stringify(example.body, null, 2), fix.edits)),
});
const fixed = (example) => edited(example, check(example)[0]);
const numbered = (list) => list.map((example, index) => [index + 1, example]);

describe.each(HISTORY_RULES)("$id", ({ examples }) => {
  test.each(numbered(examples.passing))("passing example %i is clean", (_, example) => {
    expect(check(example)).toEqual([]);
  });

  test.each(numbered(examples.failing))(
    "failing example %i points into the request, and is clean once fixed",
    (_, example) => {
      const [finding] = check(example);
      expect(parseStrict(JSON.stringify(example.body)).source.at(...finding.path)).toBeDefined();
      if (finding.fix) expect(check(edited(example, finding))).toEqual([]);
    },
  );
});

describe("fixes", () => {
  test("a placeholder says what it is, is an error, and keeps Gemini's order", () => {
    const calls = gemini.model(gemini.call("sun"), gemini.call("wind"), gemini.call("rain"));
    const { parts } = fixed(gemini.request(calls, gemini.user(gemini.result("wind")))).body.contents[2];
    expect(parts.map(({ functionResponse }) => functionResponse.name)).toEqual(["sun", "wind", "rain"]);
    expect(parts[0].functionResponse.response.error).toContain("placeholder");
    const [block] = fixed(anthropic.request(anthropic.model(anthropic.call("a")), ask)).body.messages[2].content;
    expect(block).toMatchObject({ tool_use_id: "a", is_error: true });
  });

  test("a moved result keeps its fields, and the interruption follows it", () => {
    const result = { ...chat.result("a"), name: "weather" };
    expect(fixed(chat.request(chat.calls("a"), ask, result)).body.messages.slice(2)).toEqual([result, ask]);
  });

  test("a new id is not one that is in use", () => {
    const { messages } = fixed(anthropic.request(...anthropic.step("call00001"), ...anthropic.step("a.b"))).body;
    expect(messages.slice(3)).toEqual(anthropic.step("call00002"));
  });

  test("a converted result takes its name from its call", () => {
    const { contents } = fixed(gemini.request(chat.calls("a"), chat.result("a"))).body;
    expect(contents[2]).toEqual(
      gemini.user({ functionResponse: { id: "a", name: "weather", response: { output: "Mild." } } }),
    );
  });

  test("thinking that the current turn needs is not offered to be dropped", () => {
    const turn = anthropic.model({ type: "thinking", thinking: "Hm." }, anthropic.call("a"));
    expect(check(anthropic.request(turn, anthropic.user(anthropic.result("a"))))).toMatchObject([
      { rule: "history/missing-signature", fix: undefined },
    ]);
  });

  test("several faults in one request are mended one after another", () => {
    let request = anthropic.request(
      anthropic.user(anthropic.result("gone")),
      anthropic.model(anthropic.text(""), anthropic.call("a:1"), anthropic.call("b"), anthropic.call("c")),
      anthropic.user(anthropic.text("Here."), anthropic.result("b", { celsius: 18 })),
      anthropic.user(anthropic.result("a:1")),
    );
    for (let left = 6; left > 0; left--) {
      expect(check(request)).toHaveLength(left);
      request = fixed(request);
    }
    expect(check(request)).toEqual([]);
  });
});

test("a conversation may end on calls, but not go on past them", () => {
  const given = { mayEndOnCalls: true };
  expect(summary(chat.request(chat.calls("a", "b"), chat.result("a")), given)).toEqual([]);
  expect(summary(chat.request(chat.calls("a"), ask), given)).toEqual(["error missing-result messages.1.tool_calls.0"]);
  expect(summary(responses.request(responses.call("a"), responses.call("b")), given)).toEqual([]);
});

test("of translated messages, only pairing and ids count", () => {
  const given = { isTranslated: true };
  expect(summary(chat.request(chat.calls("a"), ask, chat.result("a", {})), given)).toEqual([]);
  expect(summary(chat.request(chat.result("a")), given)).toEqual(["error orphan-result messages.1"]);
  const toClaude = sentWith({ model: "claude-haiku-5-5" }, chat.request(chat.calls("a.b"), chat.result("a.b")));
  expect(summary(toClaude, given)).toEqual(["warning illegal-id messages.1.tool_calls.0.id"]);
});

test("an unknown provider or model makes a warning that says so", () => {
  const id = "x".repeat(65);
  const overlong = responses.request(responses.call(id), responses.result(id));
  const unsigned = gemini.request(gemini.model(gemini.call("sun")), gemini.user(gemini.result("sun")));
  expect(check(overlong)).toMatchObject([{ severity: "error" }]);
  for (const request of [overlong, unsigned]) {
    expect(check(sentWith({ model: undefined }, request))).toMatchObject([
      { severity: "warning", message: expect.stringContaining("not known") },
    ]);
  }
});

test("an item's id in place of `call_id` is named as such", () => {
  const [{ message }] = check(
    responses.request(responses.reasoning, responses.call("call_1", "fc_1"), responses.result("fc_1")),
  );
  expect(message).toContain(
    "`fc_1`, which is the call's `id` and not its `call_id`. The nearest call is to `weather` (`call_1`)",
  );
});

test.each([
  chat.request(null, chat.result("a")),
  chat.request(chat.calls("a"), null),
  chat.request({ role: "assistant", content: null, tool_calls: null }, chat.result("a")),
  chat.request({ role: "assistant", tool_calls: [null, null] }, chat.result("a"), chat.result("b")),
  chat.request({ role: "assistant", tool_calls: [{ id: "a", function: null }] }, { ...chat.result("a"), name: "sun" }),
  anthropic.request({ role: "assistant", content: null }, anthropic.user(anthropic.result("a", null))),
  anthropic.request(anthropic.model(anthropic.call("a", null)), anthropic.user(null)),
  anthropic.request(...anthropic.step("toolu_01...")),
  gemini.request(gemini.model({ functionCall: null }), gemini.user(gemini.result("sun", null))),
  gemini.request(gemini.model(gemini.call("sun")), { role: "user", parts: null }),
  responses.request(responses.reasoning, null, responses.result("a")),
])("what a logger cut raises nothing: %#", (example) => {
  expect(check(example)).toEqual([]);
});

test("once it is known that something was cut, a doubtful null raises nothing", () => {
  const request = chat.request({ role: "assistant", content: "Hm.", tool_calls: null }, chat.result("a", null));
  expect(check(request)).toHaveLength(2);
  expect(check(request, { isCut: true })).toEqual([]);
});

test("anything in any field is taken without throwing", () => {
  const junk = [null, 7, "x", [], [[]], {}, [null, 7, {}]];
  const fields = ["role", "type", "content", "parts", "tool_calls", "function_call", "output", "call_id", "id"];
  const messages = [
    ...junk,
    ...junk.flatMap((value) => fields.flatMap((name) => [{ [name]: value }, { role: "assistant", [name]: value }])),
  ];
  for (const format of [chat, responses, anthropic, gemini]) {
    expect(check(format.request(...messages)).every(({ message }) => !message.includes("undefined"))).toBe(true);
  }
});

test("a fault on each of 10,000 turns is one finding, whose fix covers them all", () => {
  const steps = Array.from({ length: 10_000 }, (_, turn) => anthropic.step(`weather:${turn}`));
  const findings = check({ wire: "anthropic", body: { messages: steps.flat() } });
  expect(findings).toMatchObject([{ message: expect.stringContaining("9,999 more places") }]);
  expect(findings[0].fix.edits).toHaveLength(20_000);
}, 30_000);
