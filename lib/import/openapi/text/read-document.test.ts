import { expect, test } from "vitest";
import { describing, firstTool } from "../descriptions.testing";
import { looksLikeOpenApi } from "../detect";
import { readApi } from "../read-api";

const YAML = `# Bikes
openapi: 3.0
x-day: &day
  in: query
  name: overridden
  schema: { type: [string, null], default: 2024-01-31, enum: [2024-01-31, no] }
paths:
  /docks:
    get:
      operationId: listDocks
      parameters:
        - name: day
          <<: *day
      responses:
        200:
          content:
            application/json:
              schema: { type: integer, maximum: 9223372036854775807 }
              example: 9007199254740993
`;

test.each([
  ["as it is", YAML],
  ["with a byte order mark and CRLF", `\uFEFF${YAML.replaceAll("\n", "\r\n")}`],
  ["with lone CRs", YAML.replaceAll("\n", "\r")],
  ["under a YAML 1.1 directive", `%YAML 1.1\n---\n${YAML}`],
  ["indented", YAML.replace(/^/gm, "    ")],
  ["in a code fence", `\`\`\`yaml\n${YAML}\`\`\`\n`],
])("reads YAML %s", (_, text) => {
  expect(looksLikeOpenApi(text)).toBe(true);
  const { parameters, mock } = firstTool(text);
  expect(parameters.properties).toEqual({
    day: { type: ["string", "null"], default: "2024-01-31", enum: ["2024-01-31", "no"] },
  });
  expect(mock.text).toBe("9007199254740993");
  const [{ definition, offset }] = readApi(text).tools;
  expect(definition).toContain('"maximum": 9223372036854775807');
  expect(text.slice(offset, offset + 4)).toBe("get:");
});

test("JSON may have comments, and keeps its long numbers", () => {
  const schema = '{"type": "number", "minimum": -9223372036854775808, "multipleOf": 0.10000000000000000001,}';
  const text = `// Docks\n{"paths": {"/a": {"get": {"parameters": [{"name": "n", "in": "query", "schema": ${schema}}]}}}, "openapi": "3.1.0"}`;
  expect(looksLikeOpenApi(text)).toBe(true);
  expect(readApi(text).tools[0].definition).toMatch(/-9223372036854775808,\s+"multipleOf": 0.10000000000000000001\n/);
});

test("Swagger 2.0 is converted", () => {
  const tool = firstTool(`swagger: 2.0
paths:
  /docks/{id}:
    put:
      parameters:
        - { name: id, in: path, type: integer }
        - { name: dock, in: body, required: true, schema: { $ref: "#/definitions/Dock" } }
      responses: { 200: { description: OK, schema: { $ref: "#/definitions/Dock" } } }
definitions:
  Dock: { type: object, properties: { street: { type: string, x-nullable: true } } }`);
  expect(tool.parameters.properties).toEqual({ id: { type: "integer" }, street: { type: ["string", "null"] } });
  expect(tool.outputSchema.properties).toEqual({ street: { type: ["string", "null"] } });
});

test("an anchor may be used a thousand times", () => {
  const paths = Array.from({ length: 1000 }, (_, number) => `  /docks${number}: *item`);
  expect(readApi(`openapi: 3.1.0\nx-item: &item { get: {} }\npaths:\n${paths.join("\n")}`).tools).toHaveLength(1000);
});

test("a key that is written twice is reported where it is repeated", () => {
  const text = "openapi: 3.1.0\npaths:\n  /a: { get: {} }\n  /a: { put: {} }";
  expect(readApi(text).notes).toMatchObject([{ kind: "left-out", offset: text.lastIndexOf("/a") }]);
});

const bomb = Array.from({ length: 12 }, (_, level) => `k${level + 1}: &a${level + 1} [${Array(9).fill(`*a${level}`)}]`);

test.each([
  [`openapi: 3.0.0\nk0: &a0 []\n${bomb.join("\n")}`, /line \d+.*aliases expand/],
  ["openapi: 3.0.0\npaths: &all\n  /a: *all", /line 3, column 7: `\*all` has no complete anchor/],
  [`openapi: 3.0.0\npaths: ${"[".repeat(5000)}${"]".repeat(5000)}`, /nested more than 500/],
  ["openapi: 3.0.0\npaths:\n\t/a: {}", /line 3, column 1: Tabs/],
  ["openapi: 3.0.0\n---\nopenapi: 3.0.0", /second YAML document/],
  ['{"openapi": "3.0.0",\n"paths": {"/a" {}}}', /line 2, column 16: a colon is expected/],
  ["openapi: 4.0.0", /This is OpenAPI 4.0/],
  ["swagger: 2.0\npaths: { /a: { get: { parameters: [id] } } }", /a parameter of `\/a` is not an object/],
  ["openapi: 3.1.0\npaths: {}", /no operations/],
  ["openapi: 3.1.0\npaths:\n  $ref: paths.yaml", /no operations.*`paths.yaml` is outside/],
])("refusal %# names its cause", (text, cause) => {
  expect(() => readApi(text)).toThrow(cause);
});

test("a log or a tool that only holds a description is not one", () => {
  const description = describing({ "/a": { get: {} } });
  expect(looksLikeOpenApi(JSON.stringify({ messages: [{ role: "user", content: description }] }))).toBe(false);
  expect(looksLikeOpenApi('{"name": "lint", "parameters": {"properties": {"openapi": {}}}}')).toBe(false);
  expect(readApi(`{"type": "tool_use", "input": ${description}}`)).toBeUndefined();
});
