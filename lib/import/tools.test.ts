import { describe, expect, test } from "vitest";
import { readDefinition } from "@/lib/wire/tool-definition";
import { readPastedTools } from "./tools";

const tools = (text) =>
  readPastedTools(text).definitions.map((definition) => {
    const { name, description, parameters } = readDefinition(definition).definition;
    return { name, description, parameters };
  });

const SCHEMA =
  '{"type":"object","$defs":{"N":{"maximum":9223372036854775807}},"properties":{"n":{"$ref":"#/$defs/N"}},"x":1.0}';
const NAMED = '"name":"find","description":"Finds."';
const FIND = [{ name: "find", description: "Finds.", parameters: SCHEMA }];
const PLAIN = `{${NAMED},"parameters":${SCHEMA}}`;

test.each([
  ["Chat", `{"type":"function","function":${PLAIN}}`],
  ["Responses", `{"type":"function",${NAMED},"parameters":${SCHEMA},"strict":true}`],
  ["Anthropic", `[{${NAMED},"input_schema":${SCHEMA}}]`],
  ["Gemini", `{"tools":[{"function_declarations":[{${NAMED},"parameters":null,"parameters_json_schema":${SCHEMA}}]}]}`],
  ["MCP", `{"jsonrpc":"2.0","id":1,"result":{"tools":[{${NAMED},"inputSchema":${SCHEMA}}]}}`],
  ["a Windows file", `\uFEFF[\r\n${PLAIN}, // the one\r\n]\r\n`],
  ["a code fence", `Here it is:\n\`\`\`json\n${PLAIN}\n\`\`\`\nEnjoy`],
  ["an assignment", `const tools = [${PLAIN}];`],
  ["a Python script", `# It's a tool\nimport openai\n\ntools = [${PLAIN}]  # done\nprint(tools)`],
  ["a TypeScript file", `import A from "a";\nexport const tools: A.Tool[] = [${PLAIN}] as const;\nawait go(tools);`],
  ["adjacent Python strings", PLAIN.replace('"Finds."', '("Fin"\n  "ds.")')],
  ["an item cut from a list", `${PLAIN},`],
  ["Python's print", PLAIN.replaceAll('"', "'")],
])("%s", (_, text) => {
  expect(tools(text)).toEqual(FIND);
});

test("several pasted one after another, or as JSON Lines", () => {
  expect(tools(`${PLAIN},\n${PLAIN},`)).toEqual([...FIND, ...FIND]);
  expect(tools(`${PLAIN}\n${PLAIN}\n`)).toEqual([...FIND, ...FIND]);
});

test("Gemini's dialect is read as JSON Schema, and only where it is a keyword", () => {
  const parameters = {
    type: "OBJECT",
    properties: { type: { type: "STRING", nullable: true, enum: ["OBJECT"], max_length: "9" } },
  };
  expect(JSON.parse(tools(JSON.stringify({ name: "t", parameters }))[0].parameters)).toEqual({
    type: "object",
    properties: { type: { type: ["string", "null"], enum: ["OBJECT", null], maxLength: 9 } },
  });
});

test("a nullable union in Gemini's dialect gets a branch for null", () => {
  const parameters = { type: "OBJECT", properties: { id: { any_of: [{ type: "STRING" }], nullable: true } } };
  const { properties } = JSON.parse(tools(JSON.stringify({ name: "t", parameters }))[0].parameters);
  expect(properties.id).toEqual({ anyOf: [{ type: "string" }, { type: "null" }] });
});

describe("a bare schema", () => {
  test("takes its name from its title or its reference, and is kept whole", () => {
    const titled =
      '{"title":"Get Order","description":"By id.","type":"object","properties":{"name":{"type":"string"}}}';
    expect(tools(titled)).toEqual([{ name: "Get_Order", description: "By id.", parameters: titled }]);
    const recursive = '{"$defs":{"Node":{"description":"A tree.","type":"object"}},"$ref":"#/$defs/Node"}';
    expect(tools(recursive)).toEqual([{ name: "Node", description: "A tree.", parameters: recursive }]);
  });

  test("is read from console.log", () => {
    const [{ parameters }] = tools(
      "{\n  '$schema': 'x',\n  type: 'object',\n  minProperties: -1,\n  additionalProperties: false\n}",
    );
    expect(parameters).toBe('{"$schema":"x","type":"object","minProperties":-1,"additionalProperties":false}');
  });
});

test("Gemini's JavaScript form names its types", () => {
  const [{ parameters }] = tools(
    "const d = { name: 't', parameters: { type: Type.OBJECT, properties: { a: { type: Type.STRING } } } };",
  );
  expect(parameters).toBe('{"type":"object","properties":{"a":{"type":"string"}}}');
});

test("a whole request says that only its tools were taken", () => {
  expect(readPastedTools(`{"messages":[],"tools":[${PLAIN}]}`).skipped).toEqual([
    expect.stringContaining("not its messages"),
  ]);
});

test("a script gives its tools, and says that its request was not read", () => {
  const script = `tools = [${PLAIN}]\nc.create(model=name, messages=[], tools=tools)`;
  expect([tools(script), readPastedTools(script).skipped]).toEqual([FIND, [expect.stringContaining("`name` is code")]]);
});

test("entries that are not function tools are reported", () => {
  expect(readPastedTools(`[{"type":"web_search"},${PLAIN}]`).skipped).toEqual([
    expect.stringMatching(/^Entry 1 .*web_search/),
  ]);
});

test.each([
  ["{ type: 'object', properties: { a: [Object] } }", "the logger printed [Object]"],
  ["{ name: fetch('http://x') }", "is code, not data"],
  ['{"name":"t","parameters":"{}"}', "must be a JSON Schema object"],
  ['{"name":"t","type":"object","properties":{}}', 'the schema goes under "parameters"'],
  ['{"name":"t","parameters":{"required":["a" "b"]}}', "a comma is expected"],
  ["[]", "no tools"],
  [`[${'{"name":"t"},'.repeat(10_001)}]`, "10,000 tools"],
  ["[".repeat(600), "500 levels"],
])("bad input names its cause (%#)", (text, cause) => {
  expect(() => readPastedTools(text)).toThrow(cause);
});
