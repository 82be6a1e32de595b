import { afterEach, describe, expect, test, vi } from "vitest";
import { readPastedTemplate, readTemplateFiles } from "./files";
import { fetchFromHub } from "./hub";
import { fetchFromLlamaServer, serverRoot } from "./llama-server";

afterEach(() => vi.unstubAllGlobals());

/** Stands in for the network, with a body or a response for each path. */
function serve(paths) {
  const fetch = vi.fn(async (url) => {
    const answer = paths[url.replace(/^\w+:\/\/[^/]+/, "")] ?? new Response("", { status: 404 });
    if (answer instanceof Response) return answer;
    return new Response(typeof answer === "string" ? answer : JSON.stringify(answer));
  });
  vi.stubGlobal("fetch", fetch);
  return fetch;
}

function serveRepository(files, facts = {}) {
  const siblings = Object.keys(files).map((rfilename) => ({ rfilename }));
  const contents = Object.entries(files).map(([name, content]) => [`/a/b/resolve/main/${name}`, content]);
  return serve({ "/api/models/a/b": { siblings, ...facts }, ...Object.fromEntries(contents) });
}

const CONFIG = {
  chat_template: "<call>",
  add_bos_token: true,
  bos_token: { content: "<s>" },
  eos_token: "</s>",
  pad_token: null,
  added_tokens_decoder: { 1: { content: "<s>", special: true }, 2: { content: "<call>" }, 3: { content: "<table>" } },
};

describe("the Hub", () => {
  test("a template in the configuration comes with its tokens, and no weights are asked for", async () => {
    const fetch = serveRepository({ "tokenizer_config.json": CONFIG, "model.safetensors": "" });
    expect(await fetchFromHub(" https://huggingface.co/a/b/tree/main ")).toEqual({
      label: "a/b",
      variants: { default: "<call>" },
      namedTokens: { bos_token: "<s>", eos_token: "</s>" },
      specialTokens: ["<s>", "<call>"],
    });
    expect(fetch).toHaveBeenCalledTimes(2);
  });

  test("a list of templates is read by name", async () => {
    const chat_template = ["default", "tool_use"].map((name) => ({ name, template: name.toUpperCase() }));
    serveRepository({ "tokenizer_config.json": { chat_template } });
    expect((await fetchFromHub("a/b")).variants).toEqual({ default: "DEFAULT", tool_use: "TOOL_USE" });
  });

  test("templates in their own files take the place of the configuration's", async () => {
    const files = { "chat_template.jinja": "own", "additional_chat_templates/tool_use.jinja": "tools" };
    serveRepository({ "tokenizer_config.json": CONFIG, ...files });
    expect((await fetchFromHub("a/b")).variants).toEqual({ default: "own", tool_use: "tools" });
  });

  test("a repository of GGUF files is read from what the Hub says of them", async () => {
    serveRepository({ "model.gguf": "" }, { gguf: { chat_template: "T", eos_token: "E" } });
    expect(await fetchFromHub("a/b")).toMatchObject({ variants: { default: "T" }, namedTokens: { eos_token: "E" } });
  });

  test.each([
    ["gated", () => serveRepository({}, { gated: "manual" })],
    ["no public model", () => serve({ "/api/models/a/b": new Response("", { status: 401 }) })],
    ["answered 429", () => serve({ "/api/models/a/b": new Response("", { status: 429 }) })],
    ["no chat template", () => serveRepository({ "tokenizer_config.json": {} })],
    ["could not be reached", () => serve({}).mockRejectedValue(new TypeError("Failed to fetch"))],
  ])("it explains: %s", async (words, setUp) => {
    setUp();
    await expect(fetchFromHub("a/b")).rejects.toThrow(words);
  });

  test.each(["", "gpt", "../../x", "a/b?c", "https://other.example/a/b"])("%j is not an id", async (typed) => {
    const fetch = serve({});
    await expect(fetchFromHub(typed)).rejects.toThrow("an owner and a name");
    expect(fetch).not.toHaveBeenCalled();
  });
});

describe("llama.cpp", () => {
  const root = serverRoot("http://llama.example:8080/v1/chat/completions");

  test("`/props` is asked beside `/v1`, with the key and the model", async () => {
    const props = { chat_template: "T", chat_template_tool_use: "U", bos_token: "B", model_path: "/models/m.gguf" };
    const fetch = serve({ "/props?model=a%2Fb": props });
    expect(await fetchFromLlamaServer({ ...root, model: "a/b" }, { key: "secret", headers: [] })).toMatchObject({
      label: "m.gguf at llama.example:8080",
      variants: { default: "T", tool_use: "U" },
      namedTokens: { bos_token: "B" },
    });
    expect(fetch.mock.calls[0][1].headers).toEqual([["authorization", "Bearer secret"]]);
  });

  test.each([
    [undefined, "has no `/props`"],
    [new Response("", { status: 401 }), "wants its key"],
    ["<html>", "Is this a llama.cpp server?"],
  ])("it explains another answer: %#", async (answer, words) => {
    serve({ "/props": answer });
    await expect(fetchFromLlamaServer(root, { headers: [] })).rejects.toThrow(words);
  });
});

describe("files and pastes", () => {
  const file = (name, ...parts) => new File(parts, name);
  const u32 = (number) => Uint32Array.of(number);
  const u64 = (number) => BigUint64Array.of(BigInt(number));
  const string = (text) => [u64(Buffer.byteLength(text)), text];
  const fields = [
    [string("tokenizer.chat_template"), u32(8), string("é<call>")],
    [string("tokenizer.chat_template.tool_use"), u32(8), string("tools")],
    [string("tokenizer.ggml.tokens"), u32(9), u32(8), u64(3), ["a", "</s>", "<call>"].map(string)],
    [string("tokenizer.ggml.token_type"), u32(9), u32(5), u64(3), [1, 3, 4].map(u32)],
    [string("tokenizer.ggml.eos_token_id"), u32(4), u32(1)],
  ];
  const header = ["GGUF", u32(3), u64(0), u64(fields.length), ...fields.flat(3)];

  test("a Jinja file takes its tokens from the configuration beside it", async () => {
    const files = [file("tokenizer_config.json", JSON.stringify(CONFIG)), file("mine.jinja", "own")];
    expect(await readTemplateFiles(files)).toMatchObject({
      variants: { default: "own" },
      namedTokens: { bos_token: "<s>" },
    });
  });

  test("a GGUF file is read from its header", async () => {
    expect(await readTemplateFiles([file("m.gguf", ...header)])).toEqual({
      label: "m.gguf",
      variants: { default: "é<call>", tool_use: "tools" },
      namedTokens: { eos_token: "</s>" },
      specialTokens: ["</s>", "<call>"],
    });
  });

  test.each([
    [file("a.json", "{"), "a.json is not JSON: line 1"],
    [file("a.json", "[]"), "no chat template in a.json"],
    [file("a.bin", "\0"), "a.bin is not text"],
    [file("a.gguf", "GGUF", u32(99)), "cannot be read as GGUF"],
    [file("a.jinja", "x".repeat(500_001)), "longer than 500,000"],
    [file("a.safetensors", new Uint8Array(21e6)), "over 20 MB"],
  ])("a wrong file is explained: %#", async (given, words) => {
    await expect(readTemplateFiles([given])).rejects.toThrow(words);
  });

  test("a paste is Jinja or a configuration", () => {
    expect(readPastedTemplate("{{ x }}", { bos_token: "", eos_token: "E" }).namedTokens).toEqual({ eos_token: "E" });
    expect(readPastedTemplate(JSON.stringify(CONFIG), {}).variants).toEqual({ default: "<call>" });
    expect(() => readPastedTemplate(" ", {})).toThrow("Paste a template first");
  });
});
