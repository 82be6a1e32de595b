import { describe, expect, test } from "vitest";
import { parseStrict } from "@/lib/json/source";
import { readResponse } from "@/lib/wire/reader";
import { readTranscript } from "@/lib/wire/transcript/transcript";
import { placeOfError } from "./place-of-error";

const schema = { type: "object", properties: { a: {}, "x-y": { type: "array", items: { const: 1 } } } };
const declared = (field) => ["f", "find_it"].map((name) => ({ name, [field]: schema }));
const user = { role: "user", content: "Hi" };

const REQUESTS = {
  "openai-chat": {
    tool_choice: "any",
    tools: declared("parameters").map((definition) => ({ type: "function", function: definition })),
    messages: [
      { role: "system", content: "Be brief." },
      user,
      { role: "assistant", tool_calls: ["call_1", "call_12"].map((id) => ({ id, function: { name: "f" } })) },
      { role: "tool", tool_call_id: "call_1", content: "" },
      user,
    ],
  },
  "openai-responses": {
    input: [
      { type: "reasoning", id: "rs_1" },
      { type: "function_call", id: "fc_1", call_id: "call_1", name: "f" },
      { type: "function_call_output", call_id: "call_2" },
      { type: "reasoning", id: "rs_1x" },
      { type: "reasoning", id: "rs_1x" },
    ],
  },
  anthropic: {
    tools: declared("input_schema"),
    messages: [
      user,
      {
        role: "assistant",
        content: [
          { type: "thinking", thinking: "So", signature: "" },
          { type: "tool_use", id: "toolu_1", name: "f" },
        ],
      },
      { role: "user", content: [{ type: "tool_result", tool_use_id: "toolu_2" }] },
    ],
  },
  gemini: {
    tools: [{ functionDeclarations: declared("parameters") }],
    contents: [
      { role: "user", parts: [{ text: "Hi" }] },
      { role: "model", parts: [{ text: "So" }, { functionCall: { name: "f" } }] },
    ],
  },
};

const DECLARATION = "tools[0].function_declarations[1]";
const CASES = {
  "openai-chat": [
    [{ message: "Invalid value", param: "tool_choice" }, "tool_choice"],
    ["Invalid 'tools[1].function.name': string does not match pattern.", "tools/1/function/name"],
    [{ message: "Role 'tool' must be a response", param: "messages.[3].role" }, "messages/3/role"],
    [{ message: "No response messages: call_12", param: "messages.[4].role" }, "messages/2/tool_calls/1"],
    [{ message: "No response messages: call_12.", param: "messages" }, "messages/2/tool_calls/1"],
    ["Missing required parameter: 'messages[4].tool_call_id'.", "messages/4"],
    [
      {
        message: "Invalid schema for function 'find_it': In context=('properties', 'x-y', 'items'), no 'type' key.",
        param: "tools[1].function.parameters",
      },
      "tools/1/function/parameters/properties/x-y/items",
    ],
    ["Invalid schema for function 'f': In context=(), 'required' is required.", "tools/0/function/parameters"],
    ["Tool call validation failed: parameters for tool find_it did not match schema", "tools/1"],
    ["Missing `reasoning_content` field in the assistant message at message index 2.", "messages/2"],
    ["Failed to deserialize the JSON body into the target type: messages[4]: missing field", "messages/4"],
    [{ detail: [{ loc: ["body", "messages", 2, "assistant", "tool_calls", 1, "id"] }] }, "messages/2/tool_calls/1/id"],
    ["[{'loc': ('body', 'messages', 3, 'ToolMessageParam', 'content'), 'msg': 'Bad'}]", "messages/3/content"],
    [`${DECLARATION}.parameters.properties[x-y].items: missing`, "tools/1/function/parameters/properties/x-y/items"],
    ["Additional data, function call `default_api:f` , position 2. Please refer", "messages/2/tool_calls/0"],
    [
      { message: "Provider returned error", metadata: { raw: "messages.1: no result: call_12" } },
      "messages/2/tool_calls/1",
    ],
    [{ message: "Provider returned error", metadata: { raw: "messages.1.content: empty" } }, undefined],
    ["messages.1: text content blocks must be non-empty", undefined],
    ["Rate limit reached for messages and tools. See example.com/docs.", undefined],
    ["Invalid schema for function 'other'", undefined],
  ],
  "openai-responses": [
    [
      { message: "Item 'rs_1' of type 'reasoning' was provided without its following item.", param: "input" },
      "input/0",
    ],
    ["Item 'fc_1' of type 'function_call' was provided without its required 'reasoning' item: 'rs_1'.", "input/1"],
    ["No tool output found for function call call_1.", "input/1"],
    ["No tool call found for function call output with call_id call_2.", "input/2"],
    ["Duplicate item found with id rs_1x.", "input/4"],
  ],
  anthropic: [
    [
      "messages.1: `tool_use` ids were found without `tool_result` blocks immediately after: toolu_1.",
      "messages/1/content/1",
    ],
    ["messages.2.content.0: unexpected `tool_use_id` found in `tool_result` blocks: toolu_2.", "messages/2/content/0"],
    ["messages.1.content.1.tool_use.id: String should match pattern", "messages/1/content/1/id"],
    ["messages.1.content.0.thinking.signature: Field required", "messages/1/content/0/signature"],
    ["tools.1.custom.input_schema: JSON schema is invalid.", "tools/1/input_schema"],
    ["tools: Tool names must be unique.", "tools"],
    ["messages.9.content.0: Field required", "messages"],
    ["max_tokens: Field required", undefined],
  ],
  gemini: [
    [
      `* GenerateContentRequest.${DECLARATION}.parameters.properties[x-y].format: only 'enum' is supported`,
      "tools/0/functionDeclarations/1/parameters/properties/x-y",
    ],
    [
      `Invalid JSON payload received. Unknown name "const" at '${DECLARATION}.parameters.properties[1].value.items': Cannot find field.`,
      "tools/0/functionDeclarations/1/parameters/properties/x-y/items/const",
    ],
    [
      { message: "Invalid argument", details: [{ fieldViolations: [{ field: "contents[1].parts[0]" }] }] },
      "contents/1/parts/0",
    ],
    ["Additional data, function call default_api:f , position 2.", "contents/1/parts/1"],
    ["Function call f in the 1. content block is missing a thought_signature.", "contents/1/parts/1"],
    ["Duplicate function declaration found: find_it", "tools/0/functionDeclarations/1"],
    ["API key not valid. Please pass a valid API key.", undefined],
  ],
};

describe.each(Object.entries(CASES))("%s", (wire, cases) => {
  const transcript = readTranscript(wire, parseStrict(JSON.stringify(REQUESTS[wire])).source);
  test.each(cases)("%j names %s", (error, place) => {
    const reading = readResponse(wire, JSON.stringify({ error }));
    expect(placeOfError(reading.error, transcript)?.join("/")).toBe(place);
  });
});
