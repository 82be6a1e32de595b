import { expect, test } from "vitest";
import { UsageError } from "./command-error";
import { readServeArguments } from "./serve-arguments";

const read = (line) => readServeArguments(line.split(" "));

test("with no arguments it uses the fixed port and opens a browser", () => {
  expect(readServeArguments([])).toEqual({
    help: false,
    version: false,
    port: 4717,
    opensBrowser: true,
    mcp: [],
    mcpConfigs: [],
  });
});

test("reads every option", () => {
  expect(read("--port=0 --no-open --base-url https://llm.test/v1/ --model small --wire gemini")).toMatchObject({
    port: 0,
    opensBrowser: false,
    start: { baseUrl: { root: "https://llm.test/v1" }, model: "small", wire: "gemini" },
  });
});

test.each([
  ["--port abc", 'from 0 to 65535, not "abc"'],
  ["--port 65536", 'not "65536"'],
  ["--port=1.5", 'not "1.5"'],
  ["--port=", 'not ""'],
  ["--port", "argument missing"],
  ["--prot 1", "Unknown option '--prot'"],
  ["serve", 'Unexpected argument "serve"'],
  ["--model m", "--model needs --base-url"],
  ["--wire gemini", "--wire needs --base-url"],
  ["--base-url https://llm.test", "--base-url needs --model"],
  ["--base-url llm.test --model m", "must be an http or https URL"],
  ["--base-url https://llm.test --model m --wire chat", 'openai-responses, anthropic, gemini, not "chat"'],
])("refuses %s", (line, cause) => {
  expect(() => read(line)).toThrow(UsageError);
  expect(() => read(line)).toThrow(cause);
});

test.each([
  "https://me:hunter2-hunter2-hunter2@llm.test",
  "sk-hunter2-hunter2-hunter2",
  "--key=hunter2",
  "--base-url ftp://me:hunter2@llm.test --model m",
])("does not repeat the credential in %s", (line) => {
  expect(() => read(line)).toThrow(expect.objectContaining({ message: expect.not.stringContaining("hunter2") }));
});
