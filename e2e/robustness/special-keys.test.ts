import { join } from "node:path";
import { afterEach, describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { readConfigFile } from "@/lib/cli/mcp/config-file";
import { callRelay, openServer, openUpstream, temporaryFolder, testProvider } from "@/lib/cli/servers.testing";
import { exportCode } from "@/lib/export/code/export-code";
import { shareFile, shareLink } from "@/lib/export/share";
import { diagnose } from "@/lib/import/diagnose/diagnose";
import { describing, json, object, ref } from "@/lib/import/openapi/descriptions.testing";
import { readApi } from "@/lib/import/openapi/read-api";
import { readImport } from "@/lib/import/read-import";
import { run } from "@/lib/loop/drive";
import { answer, textOf } from "@/lib/loop/mocks/mocks.testing";
import { previewRequest } from "@/lib/loop/preview";
import { inlineHost } from "@/lib/loop/testing";
import { SERVED_FORMATS } from "@/lib/models/simulated/formats";
import { checkCall } from "@/lib/rules/check-call";
import { WIRE_IDS } from "@/lib/session/constants";
import { emptySession } from "@/lib/session/create";
import { readResponse } from "@/lib/wire/reader";
import { SPELLINGS } from "./samples";

const SHARED = [Object, Object.prototype, Array.prototype, Function.prototype];
const propertiesOfShared = () =>
  SHARED.flatMap((owner) => Reflect.ownKeys(owner).map((key) => [key, Object.getOwnPropertyDescriptor(owner, key)]));
const pristine = propertiesOfShared();
afterEach(() => expect(propertiesOfShared()).toEqual(pristine));

const schemaWith = (key) =>
  object({ [key]: object({ [key]: { type: "integer" } }, { required: [key] }) }, { required: [key] });
const valueWith = (key, value = 7) => JSON.stringify({ [key]: { [key]: value } });

function sessionWith(key, connection) {
  const definition = JSON.stringify({ name: key, description: "Count.", parameters: schemaWith(key) });
  const mock = {
    kind: "cases",
    text: "",
    isError: false,
    cases: [{ when: valueWith(key), text: valueWith(key, 8), isError: false }],
  };
  return {
    ...emptySession(),
    connection,
    settings: { stream: true, extraBody: valueWith(key, 9) },
    tools: [{ id: 0, definition, enabled: true, mock }],
    drafts: { message: "Count.", results: [] },
  };
}

/** A call and its answer, with `key` as the tool's name, its parameter, the call's id, a header and a field of the body. */
async function finishedLoop(key, wire) {
  const reply = { id: "1", model: "m", reasoning: "", signature: "s", usage: { input: 1, output: 1, reasoning: 0 } };
  const replies = [
    { ...reply, text: "", calls: [{ id: key, name: key, argumentsText: valueWith(key) }] },
    { ...reply, text: "Eight.", calls: [] },
  ];
  const upstream = await openUpstream((response) =>
    response.end(
      SERVED_FORMATS[wire].writer
        .frames(replies.shift(), {})
        .join("")
        .replace(/"\w*_(__\w+|constr\w+)"/g, '"$1"'),
    ),
  );
  const connection = {
    kind: "endpoint",
    wire,
    provider: "custom",
    baseUrl: upstream.origin,
    model: "m",
    headerNames: [key],
  };
  const host = inlineHost(sessionWith(key, connection), { headers: [[key, "on"]] });
  expect(await run(host)).toBeUndefined();
  return {
    session: host.session(),
    host,
    origin: upstream.origin,
    bodies: upstream.received.map(({ body }) => String(body)),
  };
}

describe.each([
  ["__proto__", "__plain__"],
  ["constructor", "constrictor"],
])("%s is data like %s", (special, ordinary) => {
  /** `work` gives the same for both keys, and the key is in what it gives. */
  async function expectAlike(work) {
    const plain = JSON.stringify(await work(ordinary), null, 1);
    expect(plain).toContain(ordinary);
    expect(JSON.stringify(await work(special), null, 1)).toBe(plain.replaceAll(ordinary, special));
  }

  describe.each(WIRE_IDS)("in %s", (wire) => {
    test("through the loop, and into the requests", () =>
      expectAlike(async (key) => {
        const { session, bodies, host } = await finishedLoop(key, wire);
        expect(session.turns[2]).toMatchObject({ source: "mock", text: valueWith(key, 8) });
        return [bodies, (await previewRequest(session, host.runner, host.access())).headers];
      }));

    test("through a link and a file", async () => {
      const { session } = await finishedLoop(special, wire);
      const options = { allBranches: true, rawFrames: true, redactSuspects: true, keys: [] };
      expect(readImport(shareLink(session, options, "https://example.org/").link).session).toEqual(session);
      expect(readImport(shareFile(session, options)).session).toEqual(session);
    });

    test("in exported code", () =>
      expectAlike(async (key) => {
        const { session, origin } = await finishedLoop(key, wire);
        const choices = [{ kind: "curl" }, { kind: "tools", shape: wire }, { kind: "tools", shape: "mcp" }];
        const exported = await Promise.all(choices.map((choice) => exportCode(session, 3, choice)));
        // A header's value comes from a variable that is named after it.
        return exported.map(({ text }) => text.replaceAll(origin, "").replace(/PROTO|PLAIN|CONSTR[UI]CTOR/g, "NAME"));
      }));

    test.each(["json", "python", "curl"])("in a request that is pasted as %s, and sent on", (spelling) =>
      expectAlike(async (key) => {
        const text = SPELLINGS[spelling](JSON.parse((await finishedLoop(key, wire)).bodies[1]));
        const host = inlineHost({ ...readImport(text).session, connection: { kind: "simulated", wire } });
        return [diagnose(text), (await previewRequest(host.session(), host.runner, host.access())).body];
      }),
    );
  });

  test("as a field of a response", () =>
    expectAlike((key) => {
      const odd = { [key]: { [key]: 1 } };
      const call = { ...odd, index: 0, id: key, function: { ...odd, name: key } };
      const partialArgs = [{ jsonPath: `$.${key}.${key}`, numberValue: 1 }];
      const frames = {
        "openai-chat": [
          { ...odd, choices: [{ ...odd, delta: { ...odd, tool_calls: [call], reasoning_details: [odd] } }] },
        ],
        "openai-responses": [{ type: "response.completed", response: { ...odd, output: [{ ...odd, type: key }] } }],
        anthropic: [
          { type: "message_start", message: { ...odd, usage: odd } },
          { type: "content_block_start", index: 0, content_block: { ...odd, type: key } },
          { type: "content_block_delta", index: 0, delta: { ...odd, type: key } },
          { type: "message_delta", delta: odd, usage: odd },
        ],
        gemini: [
          { ...odd, candidates: [{ ...odd, content: { parts: [odd, { functionCall: { name: key, partialArgs } }] } }] },
        ],
      };
      return WIRE_IDS.map((wire) =>
        readResponse(wire, frames[wire].map((data) => `data: ${JSON.stringify(data)}\n\n`).join("")),
      );
    }));

  test.each([false, true])("in validation (coercing: %s)", (coerces) =>
    expectAlike((key) => {
      const schemas = [
        schemaWith(key),
        { $defs: { [key]: schemaWith(key) }, $ref: `#/$defs/${key}` },
        object({}, { additionalProperties: false }),
      ];
      const calls = [valueWith(key), valueWith(key, "7"), valueWith(key, "many"), "{}", `{"${key}":{}}`];
      return schemas.flatMap((schema) =>
        calls.map((argumentsText) =>
          checkCall({
            call: { kind: "call", name: key, argumentsText },
            tool: { parameters: JSON.stringify(schema) },
            coerces,
          }),
        ),
      );
    }),
  );

  test("in what a function gets and returns", () =>
    expectAlike(async (key) =>
      textOf(await answer({ kind: "function", code: "(args) => args" }, { argumentsText: valueWith(key) })),
    ));

  test("in an API description", () =>
    expectAlike((key) => {
      const parameters = [{ name: key, in: "query", required: true, schema: ref(key) }];
      const put = {
        requestBody: json(ref(key)),
        responses: { 200: json(ref(key), { example: JSON.parse(valueWith(key)) }) },
      };
      const text = describing(
        { "/a": { get: { operationId: key, parameters }, put } },
        { schemas: { [key]: schemaWith(key) } },
      );
      return [text, stringify(JSON.parse(text))].map(readApi);
    }));

  test("in an MCP config", () =>
    expectAlike((key) => {
      const mcpServers = {
        [key]: { url: "https://example.org/", headers: { [key]: "on" } },
        b: { command: "b", env: { [key]: "on" } },
      };
      const folder = temporaryFolder({ "mcp.json": JSON.stringify({ mcpServers }) });
      return readConfigFile(join(folder, "mcp.json"), {});
    }));

  test("as a header through the relay", () =>
    expectAlike(async (key) => {
      const seen = [];
      const upstream = await openUpstream((response, { rawHeaders }) => {
        seen.push(rawHeaders[rawHeaders.indexOf(key)], rawHeaders[rawHeaders.indexOf(key) + 1]);
        response.end();
      });
      const server = await openServer({ providers: [testProvider("own", upstream.origin)] });
      await callRelay(server, `${upstream.origin}/models`, [[key, "on"]]);
      return seen;
    }));
});
