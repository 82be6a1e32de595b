import { readFileSync } from "node:fs";
import { Ajv } from "ajv";
import { describe, expect, test } from "vitest";
import { run } from "@/lib/loop/drive";
import { finishedExample, inlineHost } from "@/lib/loop/testing";
import { WIRE_IDS } from "@/lib/session/constants";
import { exampleSession } from "@/lib/session/create";
import { MASK } from "@/lib/session/secrets";
import { exportCode } from "./export-code";

// e2e/programs runs what is exported. These tests are about what cannot be run without a provider.

const SENDING_KINDS = ["curl", "ai-sdk", "typescript", "python"];

const at = (baseUrl, more = {}) => ({
  ...exampleSession(),
  connection: {
    kind: "endpoint",
    wire: "openai-chat",
    provider: "openai",
    baseUrl,
    model: "m",
    headerNames: [],
    ...more,
  },
});
const textOf = async (session, kind, turnId?) => (await exportCode(session, turnId, { kind })).text;

describe.each(SENDING_KINDS)("%s", (kind) => {
  test.each([
    ["https://api.openai.com/v1", "OPENAI_API_KEY"],
    ["https://api.groq.com/openai/v1", "GROQ_API_KEY"],
    ["https://api.openai.com.example.test/v1", "ENDPOINT_API_KEY"],
    ["http://api.openai.com/v1", "ENDPOINT_API_KEY"],
    ["https://example.test/api.openai.com", "ENDPOINT_API_KEY"],
  ])("the key for %s is %s, whichever provider the session names", async (baseUrl, variable) => {
    const named = (await textOf(at(baseUrl), kind)).match(/\w+_API_KEY/g);
    expect(new Set(named)).toEqual(new Set([variable]));
  });

  test("a session cannot choose a variable by naming a header or a parameter after it", async () => {
    const session = at(`https://example.test/${MASK}/v1?OPENAI_API_KEY=${MASK}`, { headerNames: ["openai-api-key"] });
    const text = await textOf(session, kind);
    for (const variable of ["URL_SECRET_1", "URL_OPENAI_API_KEY", "HEADER_OPENAI_API_KEY"])
      expect(text).toContain(variable);
    expect(text).not.toMatch(/(\$\{|env\("|environ\[")OPENAI_API_KEY|•|%E2%80%A2/);
  });

  test("a password in the URL comes from the environment", async () => {
    const { text, notes } = await exportCode(at(`https://${MASK}@example.test/v1`), undefined, { kind });
    expect(text).toContain("HEADER_AUTHORIZATION");
    expect(text).toContain("https://example.test/v1");
    expect(notes.join()).toContain("base64");
  });

  test.each(WIRE_IDS)("the simulated model gives way to a provider, and says so (%s)", async (wire) => {
    const { text, notes } = await exportCode(await finishedExample(wire), 1, { kind });
    expect(text).toMatch(/https:\/\/(api\.openai\.com|api\.anthropic\.com|generativelanguage\.googleapis\.com)/);
    expect(text).toMatch(/(OPENAI|ANTHROPIC|GEMINI)_API_KEY/);
    expect(notes[0]).toContain("The simulated model lives in this page");
  });

  test("a broken tool is named", async () => {
    const session = { ...exampleSession(), tools: [{ id: 0, enabled: true, definition: '{"name": "half",' }] };
    await expect(textOf(session, kind)).rejects.toThrow("`half` cannot be read");
  });
});

test("a program starts at the last user message of the selected request", async () => {
  const first = await finishedExample();
  const host = inlineHost({ ...first, drafts: { ...first.drafts, message: "And the weather in Oslo?" } });
  await run(host);
  const session = { ...host.session(), drafts: { message: "Still typing", results: [] } };
  const said = async (turnId) =>
    (await textOf(session, "python", turnId)).match(/Paris, in|Oslo\?|Still typing|"role": "tool",\n/g);
  expect(await said(3)).toEqual(["Paris, in"]);
  expect((await said(session.head)).at(-1)).toBe("Oslo?");
  expect((await said(undefined)).at(-1)).toBe("Still typing");
});

test.each(WIRE_IDS)("Python installs the SDK that it is tested on (%s)", async (wire) => {
  const [, requirement] = /pip install (\S+)/.exec(await textOf(at("https://example.test", { wire }), "python"));
  const tested = readFileSync(new URL("../../../e2e/programs/requirements.txt", import.meta.url), "utf8");
  expect(tested.split("\n")).toContain(requirement);
});

describe("tools alone", () => {
  const definition = `{
    "name": "count", // how many
    "inputSchema": {"type": "object", "properties": {"n": {"maximum": 9223372036854775807, "default": 1.0}}},
    "outputSchema": {"type": "integer"},
    "annotations": {"readOnlyHint": true},
    "strict": true,
  }`;
  const session = {
    ...at("not a URL"),
    tools: [
      { id: 0, definition, enabled: true },
      { id: 1, definition: '{"name": "off"}', enabled: false },
    ],
  };
  const shaped = (shape) => exportCode(session, undefined, { kind: "tools", shape });

  test.each([
    ["openai-chat", (json) => json[0].function.parameters],
    ["openai-responses", (json) => json[0].parameters],
    ["anthropic", (json) => json[0].input_schema],
    ["gemini", (json) => json[0].functionDeclarations[0].parametersJsonSchema],
    ["mcp", (json) => json.tools[0].inputSchema],
  ])("%s keeps the literals as typed", async (shape, schemaIn) => {
    const { text, notes } = await shaped(shape);
    expect(schemaIn(JSON.parse(text)).type).toBe("object");
    expect(text).toMatch(/9223372036854775807,\s+"default": 1\.0/);
    expect(text).not.toContain("off");
    expect(notes.join().includes("`annotations` is left out")).toBe(shape !== "mcp");
  });

  test("MCP keeps the output schema and the annotations, and says what it leaves out", async () => {
    const { text, notes } = await shaped("mcp");
    expect(JSON.parse(text).tools[0]).toMatchObject({
      outputSchema: { type: "integer" },
      annotations: { readOnlyHint: true },
    });
    expect(notes.join()).toContain("`strict` is left out");
  });
});

test.each(["ai-sdk", "typescript"])("%s warns of `nullable` without `type`, which Ajv refuses", async (kind) => {
  const warnsOf = async (note) => {
    const parameters = { type: "object", properties: { note } };
    const tools = [{ id: 0, enabled: true, definition: JSON.stringify({ name: "save", parameters }) }];
    const { notes } = await exportCode({ ...exampleSession(), tools }, undefined, { kind });
    return notes.join().includes("`nullable` without `type`");
  };
  const untyped = { nullable: true, enum: ["a"] };
  expect(() => new Ajv({ strict: false }).compile(untyped)).toThrow("nullable");
  expect(await warnsOf(untyped)).toBe(true);
  expect(await warnsOf({ ...untyped, type: "string" })).toBe(false);
});
