import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { describe, expect, test } from "vitest";
import { finishedExample } from "@/lib/loop/testing";
import { WIRE_IDS } from "@/lib/session/constants";
import { exampleSession } from "@/lib/session/create";
import { addTurn } from "@/lib/session/tree";
import { estimateRequest } from "./estimate";
import { estimatePlan } from "./estimate-plan";
import { familyOf } from "./families";
import { upcomingRequest } from "./next-request";
import { IMAGE_TOKENS } from "./part-estimate";
import { sumOf, totalOf } from "./split";
import { countText } from "./tokenizer";
import { estimateDefinition } from "./tool-estimate";

const estimateOf = (session) => estimatePlan(upcomingRequest(session).plan);
const estimateBody = (wire, body) => estimateRequest(wire, "", JSON.stringify(body));
const BASE64 = Buffer.from(Array.from({ length: 300_000 }, (_, at) => (at * at) % 251)).toString("base64");
const SEARCH = { name: "search", description: "Finds pages.", parameters: { type: "object", properties: {} } };

describe("counting text", () => {
  test("a special token is plain text", () => {
    expect(countText("<|endoftext|>")).toBe(7);
  });

  test("a long text is sampled to within 1% of its exact count", () => {
    const rows = Array.from({ length: 20_000 }, (_, id) => ({ id, note: `Order ${id * 7919} is on its way` }));
    const text = JSON.stringify(rows);
    expect(Math.abs(countText(text) / countTokens(text) - 1)).toBeLessThan(0.01);
  });

  test.each(["a", " ", "字", "😀"])("five million of %j are counted in proportion", (character) => {
    const ratio = countText(character.repeat(5_000_000)) / (1000 * countTokens(character.repeat(5000)));
    expect(Math.abs(ratio - 1)).toBeLessThan(0.1);
  });
});

describe.each(WIRE_IDS)("%s", (wire) => {
  const connection = { kind: "simulated", wire };

  test("the tools' share is their rows and the provider's instructions, without those switched off", async () => {
    const tools = ["a", "b", "c"].map((name, id) => ({
      id,
      definition: JSON.stringify({ ...SEARCH, name }),
      enabled: id > 0,
    }));
    const { split, toolPrompt } = await estimateOf({ ...exampleSession(), connection, tools });
    const rows = tools.slice(1).map(({ definition }) => estimateDefinition(wire, "simulated", definition));
    expect(Math.min(...rows)).toBeGreaterThan(5);
    expect(split.tools).toBe(toolPrompt + sumOf(rows));
    expect((await estimateOf({ ...exampleSession(), connection, tools: [] })).split.tools).toBe(0);
  });

  test("what is not sent costs nothing: layout, comments, MCP's own fields and a broken definition", () => {
    const dressed = {
      ...SEARCH,
      title: "Search",
      annotations: { readOnlyHint: true },
      outputSchema: SEARCH.parameters,
    };
    const plain = estimateDefinition(wire, "", JSON.stringify(SEARCH));
    expect(estimateDefinition(wire, "", `// A comment\n${JSON.stringify(dressed, null, 8)}`)).toBe(plain);
    expect(estimateDefinition(wire, "", "{")).toBe(0);
  });

  test("a description counts however deep it is", () => {
    const nested = (description) => {
      const rows = { type: "array", items: { anyOf: [{ properties: { deep: { type: "string", description } } }] } };
      return estimateDefinition(wire, "", JSON.stringify({ name: "n", parameters: { properties: { rows } } }));
    };
    expect(nested("word ".repeat(100)) - nested("")).toBeGreaterThanOrEqual(100);
  });

  test("each kind of text goes to its own share", async () => {
    const session = await finishedExample(wire);
    const words = " word".repeat(1000);
    const withResult = session.turns.map((turn) => (turn.kind === "result" ? { ...turn, text: words } : turn));
    const changes = {
      system: { system: session.system + words },
      messages: { drafts: { message: words, results: [] } },
      results: { turns: withResult },
    };
    const before = (await estimateOf(session)).split;
    for (const [share, change] of Object.entries(changes)) {
      const { split } = await estimateOf({ ...session, ...change });
      expect(split[share] - before[share], share).toBeGreaterThan(850);
      expect(totalOf(split) - split[share], share).toBe(totalOf(before) - before[share]);
    }
  });

  test.each([undefined, "prompted"])("a result's image is counted among the results, calling %s", async (calling) => {
    const session = { ...(await finishedExample(wire)), settings: { stream: true, calling } };
    const images = [{ mediaType: "image/png", data: BASE64 }];
    const turns = session.turns.map((turn) => (turn.kind === "result" ? { ...turn, images } : turn));
    const [plain, shown] = [await estimateOf(session), await estimateOf({ ...session, turns })];
    expect(shown.split.results - plain.split.results).toBe(IMAGE_TOKENS);
    expect(shown.split.messages - plain.split.messages).toBeLessThan(20);
  });

  test("an image counts as one image, not as its base64", async () => {
    const images = [{ mediaType: "image/png", data: BASE64 }];
    const session = await finishedExample(wire);
    const turns = session.turns.map((turn) => (turn.kind === "result" ? { ...turn, images } : turn));
    const shown = await estimateOf(addTurn({ ...session, turns }, session.head, { kind: "user", text: "See", images }));
    const added = totalOf(shown.split) - totalOf((await estimateOf(session)).split);
    expect(added).toBeCloseTo(2 * IMAGE_TOKENS, -2);
    expect(shown.unknowns).toEqual(["images"]);
  });

  test.each([
    "null",
    "[]",
    '{"tools":[null,7,{"name":1,"parameters":[]}],"messages":[1,{}],"input":[null],"contents":{}}',
  ])("the odd body %s has an estimate", (body) =>
    expect(totalOf(estimateRequest(wire, "", body).split)).toBeGreaterThanOrEqual(0),
  );
});

test("a body that is not JSON is refused with the place", () => {
  expect(() => estimateRequest("gemini", "", '{"contents":')).toThrow(/not JSON: line 1/);
});

test("a file in a result is not read as text, and is owned up to", () => {
  const content = [{ type: "document", source: { type: "base64", media_type: "application/pdf", data: BASE64 } }];
  const { split, unknowns } = estimateBody("anthropic", {
    messages: [{ role: "user", content: [{ type: "tool_result", tool_use_id: "1", content }] }],
  });
  expect(split.results).toBeLessThan(10);
  expect(unknowns).toEqual(["files"]);
});

test("state on the server and the provider's own tools are owned up to", () => {
  const body = { previous_response_id: "resp_1", input: "Hi", tools: [{ type: "web_search" }] };
  expect(estimateBody("openai-responses", body).unknowns).toEqual(["provider-tools", "server-state"]);
});

test("reasoning counts until the user speaks again", () => {
  const thought = { role: "assistant", content: [{ type: "thinking", thinking: " hm".repeat(500), signature: "s" }] };
  const question = { role: "user", content: "Hi" };
  expect(estimateBody("anthropic", { messages: [question, thought] }).split.messages).toBeGreaterThan(500);
  expect(estimateBody("anthropic", { messages: [question, thought, question] }).split.messages).toBeLessThan(30);
});

test.each([
  ["anthropic/claude-haiku-4.5", "Claude", 496],
  ["claude-sonnet-4-20250514", "Claude", 313],
  ["claude-sonnet-5-6", "Claude", 354],
  ["openai/gpt-oss-120b", "gpt-oss", 25],
  ["o3-mini", "GPT", 12],
  ["Qwen3-8B", "Other", 150],
])("%s is known by its id, in any format", (model, name, toolPrompt) => {
  expect(familyOf("openai-chat", model)).toMatchObject({ name, toolPrompt });
});
