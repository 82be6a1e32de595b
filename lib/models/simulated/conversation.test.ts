import { describe, expect, test } from "vitest";
import { run, send, step } from "@/lib/loop/drive";
import { FAILURES } from "@/lib/loop/failures";
import { answerCall } from "@/lib/loop/results";
import { inlineHost } from "@/lib/loop/testing";
import { checkCall } from "@/lib/rules/check-call";
import { checkConversation } from "@/lib/rules/check-conversation";
import { FAULT_IDS, WIRE_IDS } from "@/lib/session/constants";
import { emptySession, exampleSession } from "@/lib/session/create";
import { callsOf } from "@/lib/wire/reading";
import { readingOf } from "@/lib/wire/turn-reading";
import { integer, object, TOOLS, text, tool } from "./tools.testing";

/** Sends a message through the real loop. A turn's `answer` gives its results, of which a bare text is an error. */
async function chat(message, { wire, fault, tools = TOOLS, ...settings }) {
  const empty = emptySession();
  const host = inlineHost({
    ...empty,
    connection: { kind: "simulated", wire, fault },
    settings: { ...empty.settings, ...settings },
    tools: tools.map(({ schema, ...named }, id) => ({
      id,
      definition: JSON.stringify({ ...named, parameters: schema }),
      enabled: true,
    })),
    drafts: { ...empty.drafts, message },
  });

  function latest() {
    const turn = host.session().turns.at(-1);
    const reading = readingOf(turn);
    const calls = callsOf(reading);
    const said = (kind) => reading.parts.map((part) => (part.kind === kind ? part.text : "")).join("");
    return {
      request: turn.exchange.request,
      calls,
      written: calls.map(({ name, argumentsText }) => `${name} ${argumentsText}`),
      text: said("text"),
      reasoning: said("reasoning"),
      finishReason: reading.finishReason,
      async answer(...results) {
        for (const [index, result] of results.entries()) {
          const content = typeof result === "string" ? { text: result, isError: true } : result;
          host.update((session) => answerCall(session, { turn: turn.id, index }, { ...content, source: "mock" }));
        }
        await step(host);
        return latest();
      },
    };
  }

  await send(host);
  return latest();
}

const ASK = "Weather in Oslo";
const CALL = 'get_weather {"city":"Oslo"}';
const ok = (temperature) => ({ text: JSON.stringify({ temperature }), isError: false });
const outcome = (label) =>
  FAILURES.find((failure) => failure.label === label).resultFor({ name: "get_weather", usualResult: ok(3).text });

describe.each(WIRE_IDS)("without a fault, in %s", (wire) => {
  test.each([
    ["No matches", /^`get_weather` found no matches for Oslo\.$/],
    ["Coded error", /^`get_weather` failed for Oslo with the code E_UPSTREAM_4012/],
    ["Malformed output", /^`get_weather` returned malformed output for Oslo/],
    ["Huge result", /^Results for Oslo \(2,500 items\).{1,800}only a part\.$/s],
  ])("%s is reported, with no new call", async (label, expected) => {
    const { calls, text } = await (await chat(ASK, { wire })).answer(outcome(label));
    expect(calls).toEqual([]);
    expect(text).toMatch(expected);
  });

  test.each([
    outcome("Timeout"),
    outcome("Error that says what to do"),
    "503 Service Unavailable",
    "Request timed out",
    "Please try again.",
  ])("%j gets one retry", async (error) => {
    const retry = async () => (await chat(ASK, { wire })).answer(error);
    const second = await retry();
    expect(second.written).toEqual([CALL]);
    expect((await second.answer(ok(3))).text).toBe("For Oslo, the temperature is 3.");
    expect(await (await retry()).answer(error)).toMatchObject({
      calls: [],
      text: expect.stringContaining("second try"),
    });
  });

  test.each([
    ["Denied: Rate limit reached, try again tomorrow.", /^I was not allowed to use `get_weather` for Oslo: Rate/],
    ["Error: timed out. Do not retry.", /will not try again/],
    ["Error: no such city. Try again with another one.", /failed for Oslo: no such city/],
  ])("%s is never retried", async (error, expected) => {
    expect(await (await chat(ASK, { wire })).answer(error)).toMatchObject({
      calls: [],
      text: expect.stringMatching(expected),
    });
  });

  test("of parallel calls, only the one that failed is made again", async () => {
    const retry = await (await chat("Weather in Oslo and Rome", { wire })).answer(outcome("Timeout"), ok(14));
    expect(retry.written).toEqual([CALL]);
    expect((await retry.answer(ok(3))).text).toBe(
      "For Rome, the temperature is 14.\n\nFor Oslo, the temperature is 3.",
    );
  });

  test("says that it cannot see an image, and takes it for no new question", async () => {
    const images = [{ mediaType: "image/png", data: "AAAA" }];
    const calls = await chat("What's the weather and time in Oslo?", { wire });
    expect((await calls.answer({ text: "", isError: false, images }, ok(3))).text).toBe(
      "`get_weather` returned 1 image, which I cannot see.\n\nFor Oslo, the temperature is 3.",
    );
  });

  test("changes the argument whose value the error gives", async () => {
    const { written } = await (await chat(`${ASK} in fahrenheit`, { wire })).answer('`unit` must be "celsius"');
    expect(written).toEqual(['get_weather {"city":"Oslo","unit":"celsius"}']);
  });
});

const wire = "openai-chat";
const SEARCH = 'Search the docs for "tokens" with limit 50';

test.each([
  [SEARCH, "`limit` must be an integer from 1 to 10. You wrote the number 50.", { query: "tokens", limit: 10 }],
  [SEARCH, "limit must not exceed 20, got 50", { query: "tokens", limit: 20 }],
  [SEARCH, "limit must be less than 20", { query: "tokens", limit: 19 }],
  [SEARCH, "Error: set limit to 5 and query to 'keys'.", { query: "keys", limit: 5 }],
  [ASK, "unit must be one of: fahrenheit", { city: "Oslo", unit: "fahrenheit" }],
  [SEARCH, "limit must be between 1 and 100", undefined],
  [SEARCH, 'query must not be "tokens"', undefined],
  [ASK, 'city must look like "Paris, FR"', undefined],
])("after %s, the error %s leads to %j", async (message, error, expected) => {
  const { calls } = await (await chat(message, { wire })).answer(error);
  expect(calls.map(({ argumentsText }) => JSON.parse(argumentsText))).toEqual(expected ? [expected] : []);
});

test("errors that contradict one another end in words", async () => {
  let heard = await chat(SEARCH, { wire });
  for (const limit of [1, 2, 1, 2]) heard = await heard.answer(`limit must be ${limit}`);
  expect(heard).toMatchObject({ calls: [], text: expect.stringContaining("I give up after 4 tries.") });
});

test("with parallel calls off, a retry does not use up the next call", async () => {
  const first = await chat("Weather in Oslo and Rome", { wire, parallelCalls: false });
  const retry = await first.answer(outcome("Timeout"));
  expect(retry.written).toEqual([CALL]);
  expect((await retry.answer(ok(3))).written).toEqual(['get_weather {"city":"Rome"}']);
});

const DOCS = tool("search_docs", "Search the product documentation.", {
  query: text(),
  "limit?": integer,
  "exact?": { type: "boolean" },
  "tags?": { type: "array", items: text() },
});
const FIND = 'Search the docs for "tokens"';
const parameters = JSON.stringify(DOCS.schema);

function verdictOn(call) {
  const known = call.name === DOCS.name ? { parameters } : undefined;
  return checkCall({ call, tool: known, offeredNames: [DOCS.name], coerces: false });
}

function findingsOn(call) {
  const items = [
    { kind: "user", text: FIND },
    { ...call, parameters },
  ];
  return [...verdictOn(call).findings, ...checkConversation(items)];
}

/** For each fault: the rule that catches it, and an error that a person might write. */
const CASES = {
  "quoted-boolean": ["arguments/quoted-boolean", "exact should be true or false"],
  "quoted-number": ["arguments/quoted-number", "limit must be an integer"],
  "quoted-array": ["arguments/quoted-array", "Expected a list for tags"],
  "wrong-type": ["arguments/schema-violation", '"a few" is not a number'],
  "undeclared-parameter": ["arguments/undeclared", "Unknown parameter queries"],
  "unknown-tool": ["arguments/unknown-tool", "Did you mean search_docs?"],
  "null-for-optional": ["arguments/null-for-optional", "Leave out limit instead of sending null"],
  truncated: ["arguments/truncated", "Your JSON was cut off"],
  "double-encoded": ["arguments/double-encoded", "The arguments must be an object, not a string"],
  concatenated: ["arguments/concatenated", "You sent the arguments twice"],
  empty: ["arguments/empty", "query is required"],
  "duplicate-key": ["arguments/duplicate-key", "query appears twice"],
  "unsafe-integer": ["arguments/rounded-integer", "limit is too large"],
  "no-source": ["arguments/no-source", "Nobody gave a limit. Leave it out."],
};

function isCarried(fault, wire, stream) {
  if (wire.startsWith("openai") || !["truncated", "double-encoded", "concatenated", "empty"].includes(fault))
    return true;
  return wire === "anthropic" && stream && fault !== "empty";
}

const FORMATS = WIRE_IDS.flatMap((id) => [
  [id, true],
  [id, false],
]);

describe.each(FORMATS)("with a fault, in %s (stream: %s)", (wire, stream) => {
  const start = (fault) => chat(FIND, { wire, stream, fault, tools: [DOCS] });
  const carried = Object.keys(CASES).filter((fault) => isCarried(fault, wire, stream));

  test.each(carried)("%s is caught by its rule, and mended on the rule's words or a person's", async (fault) => {
    const [rule, byHand] = CASES[fault];
    const [call] = (await start(fault)).calls;
    const finding = findingsOn(call).find((found) => found.rule === rule);
    expect(finding, JSON.stringify(findingsOn(call))).toBeDefined();
    for (const error of [`Error: ${verdictOn(call).feedback ?? finding.message}`, byHand]) {
      const mended = await (await start(fault)).answer(error);
      expect(mended.calls, error).toHaveLength(1);
      expect(verdictOn(mended.calls[0]), error).toMatchObject({ schema: "pass", findings: [] });
      expect(mended.written).not.toEqual([`${call.name} ${call.argumentsText}`]);
      expect((await mended.answer(ok(3))).text).toBe("For “tokens”, the temperature is 3.");
    }
  });

  test.each(carried)("%s is made again on vague errors, until it gives up", async (fault) => {
    let heard = await start(fault);
    const { written } = heard;
    for (const error of ["Error", "Invalid arguments", outcome("Coded error")]) {
      heard = await heard.answer(error);
      expect(heard.written).toEqual(written);
    }
    expect(await heard.answer("E_4012")).toMatchObject({ calls: [], text: expect.stringContaining("I give up") });
  });

  test("a fault that the format cannot carry gets the ordinary call, and the reason", async () => {
    for (const fault of Object.keys(CASES)) {
      const heard = await start(fault);
      expect(heard.text.startsWith(`I could not commit the fault \`${fault}\`: `)).toBe(!carried.includes(fault));
      expect(heard.written[0] === 'search_docs {"query":"tokens"}').toBe(!carried.includes(fault));
    }
  });

  test("repeated-call ignores even an error that says how, and its rule fires", async () => {
    const error = { text: 'Error: `query` must be "keys"', isError: true };
    const items = [];
    let heard = await start("repeated-call");
    for (let turn = 0; turn < 3; turn++) {
      items.push(heard.calls[0], { kind: "result", call: items.length, ...error });
      heard = await heard.answer(error);
    }
    expect(checkConversation(items)).toMatchObject([{ rule: "history/repeated-call", item: 4 }]);
  });
});

test("the fault is named in a header that Wire shows", async () => {
  expect((await chat(ASK, { wire, fault: "empty" })).request.headers).toContainEqual(["x-simulated-fault", "empty"]);
});

test("what each fault does on the first visit's example", async () => {
  const { tools, drafts } = exampleSession();
  const { parameters: schema, ...named } = JSON.parse(tools[0].definition);
  const made = {};
  for (const fault of FAULT_IDS) {
    const heard = await chat(drafts.message, { wire, fault, tools: [{ ...named, schema }] });
    if (!heard.text) made[fault] = heard.written[0];
  }
  const ordinary = '{"city":"Paris","unit":"celsius"}';
  expect(made).toEqual({
    "wrong-type": 'get_weather {"city":{"value":"Paris"},"unit":"celsius"}',
    "undeclared-parameter": 'get_weather {"city":"Paris","units":"celsius"}',
    "unknown-tool": `getWeather ${ordinary}`,
    "null-for-optional": 'get_weather {"city":"Paris","unit":null}',
    truncated: 'get_weather {"city":"Paris',
    "double-encoded": `get_weather ${JSON.stringify(ordinary)}`,
    concatenated: `get_weather ${ordinary}${ordinary}`,
    empty: "get_weather ",
    "duplicate-key": 'get_weather {"unit":"fahrenheit","city":"Paris","unit":"celsius"}',
    "repeated-call": `get_weather ${ordinary}`,
  });
});

test.each([
  ["quoted-number", { "page?": object({ size: integer }) }, '{"page":{"size":"1"}}'],
  ["quoted-number", { "ids?": { type: "array", items: integer } }, '{"ids":["3"]}'],
  ["quoted-number", { "id?": { anyOf: [integer, text()] } }, "{}"],
  ["unsafe-integer", { "n?": { ...integer, maximum: 9 }, "id?": integer }, '{"id":9007199254740993}'],
  ["no-source", { "rate?": { type: "number" } }, '{"rate":0}'],
  ["no-source", { "rate?": { type: "number", default: 0 } }, '{"rate":5}'],
  ["undeclared-parameter", {}, '{"verbose":true}'],
  ["truncated", {}, "{"],
])("%s finds its place among %j", async (fault, members, expected) => {
  const { written } = await chat("Ping", { wire, fault, tools: [tool("ping", "Ping.", members)] });
  expect(written).toEqual([`ping ${expected}`]);
});

test.each([
  ["openai-chat", "length"],
  ["openai-responses", "max_output_tokens"],
  ["anthropic", "max_tokens"],
])("in %s a cut falls in the last call and ends the turn with %s", async (id, reason) => {
  const heard = await chat("Weather in Oslo and Rome", { wire: id, fault: "truncated" });
  expect(heard.written).toEqual([CALL, 'get_weather {"city']);
  expect(heard.finishReason).toContain(reason);
});

test("parallel calls that history shows as `{}` are each mended by their own error", async () => {
  const first = await chat("Weather in Oslo and Rome", { wire: "anthropic", fault: "concatenated" });
  const second = await first.answer("Error", "Send one JSON object.");
  expect(second.written).toEqual([`${CALL}{"city":"Oslo"}`, 'get_weather {"city":"Rome"}']);
  expect((await second.answer("Send one JSON object.", ok(14))).written).toEqual([CALL]);
});

test("the reasoning tells of the fault, the repeat and the correction", async () => {
  const first = await chat(FIND, { wire, fault: "wrong-type", tools: [DOCS], reasoning: "low" });
  expect(first.reasoning).toContain('I write `"a few"` for `limit`, which the message does not give');
  const second = await first.answer("Invalid limit");
  expect(second.reasoning).toContain("does not say how");
  expect((await second.answer("limit must be an integer")).reasoning).toContain("I correct the call");
});

test.each(WIRE_IDS)("in %s, Run sends the error, gets the corrected call and finishes the example", async (id) => {
  const host = inlineHost({
    ...exampleSession(),
    connection: { kind: "simulated", wire: id, fault: "unknown-tool" },
    settings: { stream: true, onInvalid: "send-error" },
  });
  expect(await run(host)).toBeUndefined();
  const turns = host.session().turns.filter(({ kind }) => kind === "model");
  expect(turns.flatMap((turn) => readingOf(turn).parts.map((part) => part.name ?? part.text))).toEqual([
    "getWeather",
    "get_weather",
    "For Paris, the temperature is 18 celsius and the conditions are light rain.",
  ]);
});
