import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, truncateSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { MAX_BYTES } from "@/lib/session/limits";
import { bundleBin } from "@/scripts/bundle-bin";
import { temporaryFolder } from "../servers.testing";

const installed = mkdtempSync(join(tmpdir(), "toolfiddle-"));
const bin = join(installed, "toolfiddle.mjs");
beforeAll(() => bundleBin(bin));
afterAll(() => rmSync(installed, { recursive: true }));

function request(argumentsText, { name = "weather", city = { type: "string" } } = {}) {
  const parameters = {
    type: "object",
    properties: { city: { description: "The city's name.", ...city } },
    required: ["city"],
  };
  const tool = { name: "weather", description: "Get today's weather forecast for one city.", parameters };
  const messages = [
    { role: "user", content: "Weather in Oslo?" },
    {
      role: "assistant",
      tool_calls: [{ id: "call_1", type: "function", function: { name, arguments: argumentsText } }],
    },
    { role: "tool", tool_call_id: "call_1", content: "Rain" },
  ];
  return JSON.stringify({ model: "gpt-4o", messages, tools: [{ type: "function", function: tool }] }, null, 2);
}

const FILES = { "good.json": request('{"city":"Oslo"}'), "bad.json": request('{"city":') };

function launch(args, cwd, env = {}) {
  const child = spawn(process.execPath, [bin, "check", ...args], { cwd, env });
  onTestFinished(() => void child.kill());
  return child;
}

async function run(args, { files = FILES, input = "", folder = temporaryFolder(files), env = {} } = {}) {
  const child = launch(args, folder, env);
  child.stdin.end(input);
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "exit")]);
  return { stdout, stderr, code };
}

const reportsIn = (stdout) =>
  stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

test("a clean file exits 0", async () => {
  expect(await run(["good.json"])).toEqual({ code: 0, stdout: "No findings in 1 file.\n", stderr: "" });
});

test("an error exits 1, with its file, line and column", async () => {
  const { code, stdout } = await run(["good.json", "bad.json"]);
  const [, line, column] = /^bad\.json:(\d+):(\d+): error arguments\/[\w-]+: .+\n\n1 error in 2 files\.\n$/.exec(
    stdout,
  );
  expect(FILES["bad.json"].split("\n")[line - 1].slice(column - 1)).toBe(JSON.stringify('{"city":'));
  expect(code).toBe(1);
});

test("--json prints a line for each file, and unreadable ones exit 2 without stopping the rest", async () => {
  const files = {
    ...FILES,
    "logs/a": "",
    "prose.txt": "It broke.",
    "session.json": '{"format":"toolfiddle"}',
    "link.txt": "https://example.org/#s=abc",
    "huge.log": "",
  };
  const folder = temporaryFolder(files);
  truncateSync(join(folder, "huge.log"), MAX_BYTES + 1);
  const causes = {
    absent: /no such file/,
    logs: /folder/,
    "logs/a": /empty/,
    "prose.txt": /No data/,
    "session.json": /is a Toolfiddle session/,
    "link.txt": /is a link/,
    "huge.log": /100 MB/,
  };
  const { code, stdout } = await run(["--json", ...Object.keys(causes), "bad.json"], { folder });
  expect(reportsIn(stdout)).toEqual([
    ...Object.entries(causes).map(([file, cause]) => ({ file, error: expect.stringMatching(cause) })),
    {
      file: "bad.json",
      format: "openai-chat-request",
      calls: [{ id: "call_1", name: "weather", argumentsText: '{"city":' }],
      tools: ["weather"],
      findings: [
        expect.objectContaining({ severity: "error", pointer: "/messages/1/tool_calls/0/function/arguments" }),
      ],
    },
  ]);
  expect(code).toBe(2);
});

test("reads standard input, also as UTF-16, and counts frames from 1", async () => {
  const stream = 'data: {"choices":[{"delta":{"content":"Hi"}}]}\n\ndata: {"error":{"message":"Overloaded"}}\n\n';
  const { stdout } = await run(["-", "--json"], { input: Buffer.from(`\uFEFF${stream}`, "utf16le") });
  expect(reportsIn(stdout)).toMatchObject([
    { file: "-", findings: [{ severity: "error", frame: 2, line: 3, column: 1 }] },
  ]);
});

test("--provider chooses the rules", async () => {
  const input = FILES["good.json"].replaceAll("call_1", "call_0123456789");
  expect((await run(["-", "--provider", "openai"], { input })).stdout).toMatch(/^No findings/);
  expect((await run(["-", "--provider", "Mistral"], { input })).stdout).toMatch(/history\//);
});

test.each([
  [[], /Name a file/],
  [["-", "-"], /only once/],
  [["good.json", "--provider", "acme"], /one of openai, .* not "acme"/],
  [["good.json", "--jsn"], /--jsn.*toolfiddle check --help/s],
])("%j is a usage error", async (args, cause) => {
  expect(await run(args)).toEqual({ code: 2, stdout: "", stderr: expect.stringMatching(cause) });
});

test.each([[[]], [["--json"]]])("prints no key and no control character with %j", async (options) => {
  const key = `sk-${"planted1".repeat(3)}`;
  const input = request(JSON.stringify({ key }), { name: `\u001b[2J\u009b\u202e\n${key}` });
  const { stdout } = await run(["-", ...options], { input });
  expect(stdout).toContain("\\u009b");
  expect(stdout.replaceAll("\n", "")).not.toMatch(/planted|[\p{Cc}\u202e]/u);
});

test("large output arrives whole, and a closed pipe leaves the exit code as it would be", async () => {
  const files = { ...FILES, "long.json": request(JSON.stringify({ city: "Oslo ".repeat(200_000) })) };
  const { stdout } = await run(["--json", "long.json"], { files });
  expect(reportsIn(stdout)[0].calls[0].argumentsText.length).toBeGreaterThan(1_000_000);

  const child = launch(["--json", "long.json", "bad.json"], temporaryFolder(files));
  child.stdout.destroy();
  expect(await Promise.all([text(child.stderr), once(child, "exit")])).toEqual(["", [1, null]]);
});

test("a pattern that never ends is stopped, and the next file is checked", { timeout: 60_000 }, async () => {
  const endless = request(JSON.stringify({ city: `${"a".repeat(60)}!` }), {
    city: { type: "string", pattern: "^(a+)+$" },
  });
  const { code, stdout, stderr } = await run(["endless.json", "bad.json"], {
    files: { ...FILES, "endless.json": endless },
  });
  expect(stderr).toMatch(/^endless\.json: unreadable: The check was stopped.*`pattern`/);
  expect(stdout).toMatch(/^bad\.json:.*1 file could not be read/s);
  expect(code).toBe(2);
});

test("a file that takes all the memory is named, and the next is checked", { timeout: 60_000 }, async () => {
  const files = { ...FILES, "long.json": JSON.stringify(Array(300_000).fill({ role: "user", content: "Hi" })) };
  const env = { NODE_OPTIONS: "--max-old-space-size=100" };
  const { code, stdout } = await run(["--json", "long.json", "good.json"], { files, env });
  expect(reportsIn(stdout)).toMatchObject([{ error: expect.stringContaining("out of memory") }, { findings: [] }]);
  expect(code).toBe(2);
});

test.each([[[]], [["--json"]]])(
  "a key of the file is masked where an error or a call repeats it: %j",
  async (flags) => {
    const key = "k9d8s7a6f5g4h3j2";
    const sent = JSON.stringify({ ...JSON.parse(request(`{"city":"${key}"}`)), api_key: key });
    const input = `${sent}\n${JSON.stringify({ error: { message: `Nobody has ${key} here` } })}`;
    const { stdout } = await run(["-", ...flags], { input });
    expect(stdout).toContain("Nobody has");
    expect(stdout).not.toContain(key);
  },
);

test("checks an API description as tools, and points at each operation", async () => {
  const input = `openapi: 3.1.0
paths:
  /docks:
    get:
      operationId: listDocks
      summary: List every dock that has a free bike.
      parameters:
        - $ref: common.yaml#/limit
    post:
      summary: Put a new station on the map.
      parameters:
        - { name: size, in: query, required: true, description: How many it holds., schema: { type: int } }`;
  const { stdout } = await run(["-", "--json"], { input });
  expect(JSON.parse(stdout)).toMatchObject({
    format: "openapi",
    tools: ["listDocks", "post_docks"],
    findings: [
      { rule: "openapi/reference", severity: "warning", pointer: "/paths/~1docks/get", line: 4, column: 5 },
      { rule: "schema/unknown-type", pointer: "/paths/~1docks/post", line: 9 },
    ],
  });
  expect((await run(["-"], { input })).stdout).toMatch(/^<stdin>:9:5: .*POST \/docks, at `parameters.properties.size/m);
});
