import { readFileSync } from "node:fs";
import { inspect } from "node:util";
import { answerLine, questionLine } from "@/lib/import/bfcl/lines.testing";
import { describing, json, object, ref } from "@/lib/import/openapi/descriptions.testing";
import { finishedExample } from "@/lib/loop/testing";
import { WIRE_IDS } from "@/lib/session/constants";
import { requestText } from "@/lib/session/request-text";

// One sound file of each kind that is imported.

const released = (name: string): string => readFileSync(`lib/session/released/${name}`, "utf8");

export const SESSION_FILES = ["version-1-debugger.json", "version-2.json"].map(released);
export const RECORDING = released("version-2.toolfiddle.jsonl");

/** The last exchange of the finished example, in each format. */
export const EXCHANGES = await Promise.all(
  WIRE_IDS.map(async (wire) => {
    const { turns } = await finishedExample(wire);
    const request = JSON.parse(requestText(turns, turns[3]).replaceAll("Paris", "Tromsø"));
    return { wire, request, stream: turns[1].exchange.response.body };
  }),
);

/** The ways in which people copy a request. */
export const SPELLINGS: Record<string, (request: unknown) => string> = {
  json: (request) => JSON.stringify(request, null, 2),
  log: (request) => `2027-01-02 10:00:00 DEBUG sending ${JSON.stringify(request)}\n2027-01-02 10:00:01 INFO done`,
  curl: (request) => `curl https://example.org/v1 \\\n  -d '${JSON.stringify(request).replaceAll("'", "'\\''")}'`,
  console: (request) => inspect(request, { depth: null }),
  python: (request) =>
    `request = ${JSON.stringify(request, null, 1).replace(/(?<= )(true|false|null)(?=,?$)/gm, (word) => PYTHON[word])}`,
};
const PYTHON = { true: "True", false: "False", null: "None" };

const TOOL_CALL = { id: "c1", name: "weather", args: { city: "Oslo" } };

/** Records of frameworks and protocols, which are translated. */
export const RECORDS = [
  [
    {
      role: "assistant",
      content: [{ type: "tool-call", toolCallId: "c1", toolName: "weather", input: TOOL_CALL.args }],
    },
    {
      role: "tool",
      content: [
        { type: "tool-result", toolCallId: "c1", toolName: "weather", output: { type: "text", value: "Rain" } },
      ],
    },
  ],
  [
    { type: "human", data: { content: "Weather?" } },
    {
      lc: 1,
      type: "constructor",
      id: ["langchain_core", "AIMessage"],
      kwargs: { content: "", tool_calls: [TOOL_CALL] },
    },
    { type: "tool", tool_call_id: "c1", content: "Rain" },
  ],
  [
    { jsonrpc: "2.0", id: 1, result: { tools: [{ name: "weather", inputSchema: { type: "object" } }] } },
    { jsonrpc: "2.0", id: 2, method: "tools/call", params: { name: "weather", arguments: TOOL_CALL.args } },
    { jsonrpc: "2.0", id: 2, result: { content: [{ type: "text", text: "Rain" }] } },
  ],
  {
    name: "chat",
    attributes: {
      "gen_ai.input.messages": [{ role: "user", parts: [{ type: "text", content: "Weather?" }] }],
      "gen_ai.output.messages": [{ role: "assistant", parts: [{ type: "tool_call", id: "c1", name: "weather" }] }],
    },
  },
  {
    model: "small",
    done: true,
    message: { role: "assistant", tool_calls: [{ function: { name: "weather", arguments: {} } }] },
  },
  { tools: [{ name: "weather", input_schema: { type: "object", properties: { city: { type: "string" } } } }] },
];

const DOCK = object(
  { street: { type: "string", nullable: true, example: "Kaigata 1, Tromsø" }, next: ref("Dock") },
  { required: ["street"], allOf: [ref("Named")] },
);

export const OPENAPI = describing(
  {
    "/docks/{id}": {
      parameters: [ref("id", "parameters")],
      put: {
        operationId: "saveDock",
        description: "Save a dock.\nIt may be new.",
        requestBody: json(ref("Dock")),
        responses: { 200: json({ oneOf: [ref("Dock"), { type: "array", items: ref("Named") }] }) },
      },
    },
  },
  {
    schemas: { Dock: DOCK, Named: object({ name: { type: "string", enum: ["a"], readOnly: true } }) },
    parameters: { id: { name: "id", in: "path", schema: { type: "integer", minimum: 0, exclusiveMinimum: true } } },
  },
);

export const SWAGGER = JSON.stringify({
  swagger: "2.0",
  paths: { "/docks": { post: { parameters: [{ name: "dock", in: "body", schema: { $ref: "#/definitions/Dock" } }] } } },
  definitions: { Dock: object({ street: { type: "string" } }) },
});

export const BFCL = `${questionLine("simple_0")}\n${answerLine("simple_0", '{"port": ["Bodø"], "seats": ["", 1]}')}\n`;
