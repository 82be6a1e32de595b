import { describe, expect, test } from "vitest";
import { parseStrict } from "@/lib/json/source";
import { pairResults } from "./pairing";
import { readTranscript } from "./transcript";

const read = (wire, body) => readTranscript(wire, parseStrict(JSON.stringify(body)).source);
const partsOf = ({ messages }) => messages.flatMap(({ parts }) => parts);
const image = { mediaType: "image/png", data: "AAAA" };

describe("readTranscript", () => {
  test("Chat", () => {
    const transcript = read("openai-chat", {
      messages: [
        { role: "developer", content: "Be brief." },
        { role: "user", content: [{ type: "image_url", image_url: { url: "data:image/png;base64,AAAA" } }] },
        {
          role: "assistant",
          reasoning_content: "Hm.",
          tool_calls: [{ id: "a", function: { name: "f", arguments: '{"x": 1.0}' } }],
        },
        { role: "tool", tool_call_id: "a", content: [{ type: "flight" }] },
        { role: "assistant", tool_calls: [], function_call: { name: "old", arguments: "{}" } },
      ],
      tools: [{ type: "function", function: { name: "f" } }, { type: "web_search" }],
    });
    expect(transcript).toMatchObject({
      system: "Be brief.",
      leadCount: 1,
      tools: [{ path: ["tools", 0] }],
      builtInTools: [{ path: ["tools", 1] }],
    });
    expect(partsOf(transcript).slice(1)).toMatchObject([
      { kind: "image", image },
      { kind: "reasoning", text: "Hm.", signed: false },
      {
        kind: "call",
        id: "a",
        argumentsText: '{"x": 1.0}',
        argumentsPath: ["messages", 2, "tool_calls", 0, "function", "arguments"],
      },
      { kind: "result", id: "a", text: '[{"type":"flight"}]' },
      { kind: "call", name: "old" },
    ]);
  });

  test("Responses", () => {
    expect(partsOf(read("openai-responses", { input: "Hi" }))).toMatchObject([
      { kind: "text", text: "Hi", path: ["input"] },
    ]);
    const input = [
      { id: "msg_1" },
      { type: "reasoning", summary: [{ type: "summary_text", text: "Hm." }], encrypted_content: "x" },
      { type: "function_call", id: "fc_1", call_id: "a", name: "f", arguments: "{}" },
      {
        type: "function_call_output",
        call_id: "a",
        output: [{ type: "input_image", image_url: "data:image/png;base64,AAAA" }],
      },
    ];
    expect(partsOf(read("openai-responses", { input }))).toMatchObject([
      { kind: "other", type: "item_reference" },
      { kind: "reasoning", text: "Hm.", signed: true },
      { kind: "call", id: "a" },
      { kind: "result", id: "a", text: "", images: [image] },
    ]);
  });

  test("Anthropic", () => {
    const messages = [
      {
        role: "assistant",
        content: [
          { type: "server_tool_use", id: "s", name: "web_search", input: {} },
          { type: "tool_use", id: "a", name: "f", input: { x: 1 } },
        ],
      },
      {
        role: "user",
        content: [
          { type: "tool_result", tool_use_id: "a", status: "failed", content: [{ type: "text", text: "No." }] },
        ],
      },
    ];
    const transcript = read("anthropic", { system: [{ type: "text", text: "Be brief." }], messages });
    expect(transcript).toMatchObject({ system: "Be brief.", tools: undefined });
    expect(partsOf(transcript)).toMatchObject([
      { providerExecuted: true },
      { argumentsText: '{"x":1}' },
      { kind: "result", text: "No.", isError: true },
    ]);
  });

  test("Gemini, as its SDKs spell it", () => {
    const transcript = read("gemini", {
      contents: [
        { text: "Hi" },
        { role: "model", parts: [{ text: null, function_call: { name: "f", args: null } }] },
        { parts: [{ function_response: { name: "f", response: { error: "No." } } }] },
      ],
      config: {
        system_instruction: "Be brief.",
        tools: [{ function_declarations: [{ name: "f" }] }, { googleSearch: {} }],
      },
    });
    expect(transcript).toMatchObject({ system: "Be brief.", tools: [{}], builtInTools: [{}] });
    expect(partsOf(transcript)).toMatchObject([
      { kind: "text" },
      { kind: "call", emptyMeansNoArguments: true },
      { kind: "result", name: "f", isError: true },
    ]);
  });
});

describe("pairResults", () => {
  const calls = (...list) => ({ role: "model", parts: list.map((functionCall) => ({ functionCall })) });
  const results = (...list) => ({ role: "user", parts: list.map((functionResponse) => ({ functionResponse })) });
  const place = ({ path }) => `${path[1]}.${path[3]}`;
  const pairsIn = (...contents) =>
    [...pairResults(read("gemini", { contents }).messages)].map(([result, call]) => `${place(result)}>${place(call)}`);

  test("ids pair in any order, and a reused one with its latest turn", () => {
    expect(
      pairsIn(
        calls({ id: "a" }, { id: "b" }),
        results({ id: "b" }),
        calls({ id: "a" }),
        results({ id: "a" }, { id: "c" }),
      ),
    ).toEqual(["1.0>0.1", "3.0>2.0"]);
  });

  test("without ids, names and then order decide, within the last turn", () => {
    const [f, g] = [{ name: "f" }, { name: "g" }];
    expect(pairsIn(calls(f, g, f), results(g, f, f, f))).toEqual(["1.0>0.1", "1.1>0.0", "1.2>0.2"]);
    expect(pairsIn(calls(f), results(), calls(g), results(f))).toEqual([]);
  });

  test("an id on one side only is no obstacle, and no call is answered twice", () => {
    expect(
      pairsIn(
        calls({ id: "a", name: "f" }, { name: "g" }),
        results({ name: "f" }, { id: "x", name: "g" }, { id: "a" }),
      ),
    ).toEqual(["1.0>0.0", "1.1>0.1"]);
  });
});
