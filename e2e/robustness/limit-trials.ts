import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readInput } from "@/lib/cli/check/read-input";
import { readConfigFile } from "@/lib/cli/mcp/config-file";
import { diagnose } from "@/lib/import/diagnose/diagnose";
import { readApi } from "@/lib/import/openapi/read-api";
import { readImport } from "@/lib/import/read-import";
import { run, send } from "@/lib/loop/drive";
import { answer } from "@/lib/loop/mocks/mocks.testing";
import { inlineHost } from "@/lib/loop/testing";
import { failureOf } from "@/lib/models/failure";
import { readTemplateFiles } from "@/lib/prompt/sources/files";
import { checkCall } from "@/lib/rules/check-call";
import { checkResult } from "@/lib/rules/check-result";
import { emptySession, exampleSession } from "@/lib/session/create";
import { requestText } from "@/lib/session/request-text";
import { readingOf } from "@/lib/wire/turn-reading";
import {
  linkOf,
  linkOfZeros,
  linkWithInstruction,
  nested,
  sessionOfRequests,
  sessionWithTools,
  toolList,
  yamlOfAliases,
} from "./large-inputs";

// limits.test.ts runs this file in a process of its own: `limit-trials.ts NAME SIZE…` prints a line for each size.

async function inFile<Result>(content: string, read: (path: string) => Result): Promise<Result> {
  const folder = mkdtempSync(join(tmpdir(), "toolfiddle-"));
  try {
    writeFileSync(join(folder, "input"), content);
    return await read(join(folder, "input"));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

async function turnAnswering(body: string) {
  const server = createServer((_, response) => response.end(body)).listen(0, "127.0.0.1");
  await once(server, "listening");
  const baseUrl = `http://127.0.0.1:${server.address().port}/v1`;
  const connection = {
    kind: "endpoint",
    wire: "openai-chat",
    provider: "custom",
    baseUrl,
    model: "m",
    headerNames: [],
  };
  const host = inlineHost({ ...exampleSession(), connection });
  await send(host);
  server.close().closeAllConnections();
  return host.session().turns[1];
}

async function runWith(fields: object): Promise<void> {
  await run(inlineHost({ ...exampleSession(), ...fields }));
}

function refuseWith(problem: string | undefined): void {
  if (problem) throw new Error(problem);
}

const refuseWithFindings = ({ findings }): void => refuseWith(findings.map(({ message }) => message).join(" "));
const runFunction = async (code: string): Promise<void> =>
  refuseWith((await answer({ kind: "function", code })).message);

const HELLO = '"choices":[{"message":{"content":"Hi"},"finish_reason":"stop"}]';
const HELLO_FRAME = `data: {${HELLO}}\n\n`;
/** An object of this depth. */
const deep = (depth: number, fields: string): string => `{${fields},"x":${nested(depth - 1)}}`;
const deepRequest = (depth: number): string => deep(depth, '"messages":[{"role":"user","content":"Hi"}]');
const deepSchema = (depth: number): string => `${'{"items":'.repeat(depth - 1)}{}${"}".repeat(depth - 1)}`;
const deepTool = (depth: number): string =>
  `{"name":"t","parameters":{"type":"object","properties":{"a":${deepSchema(depth - 3)}}}}`;
const apiWith = (schema: string): string =>
  `{"/a":{"get":{"parameters":[{"name":"q","in":"query","schema":${schema}}]}}}`;

function importAndDiagnose(text: string): void {
  readImport(text);
  diagnose(text);
}

function showLastRequest(shared): void {
  const { turns } = readImport(linkOf(shared)).session;
  requestText(turns, turns.at(-1));
}

const importApi = (text: string): unknown => readApi(text) ?? readImport(text);

const TRIALS: Record<string, (size: number) => unknown> = {
  "bytes in a file"(size) {
    const padding = size - JSON.stringify(emptySession()).length;
    const text = JSON.stringify({ ...emptySession(), system: "x".repeat(padding) });
    return inFile(text, async (path) => readImport(await readInput(path)));
  },
  async "bytes in a response"(size) {
    const comment = `: ${"x".repeat(99_996)}\n\n`;
    const turn = await turnAnswering(HELLO_FRAME.padEnd(size, comment));
    if (readingOf(turn).parts[0]?.text !== "Hi") throw new Error("What had arrived is lost.");
    refuseWith(failureOf(turn)?.title);
  },

  "megabytes deflated in a link": (size) =>
    readImport(size < 100 ? linkOf({ ...emptySession(), system: "x".repeat(size * 1e6) }) : linkOfZeros(size)),
  "rows of a kilobyte in a link": (rows) => readImport(linkWithInstruction(["#join", [rows, "x".repeat(1000)]])),
  "repeats of a megabyte in a link": (count) =>
    readImport(linkOf({ ...emptySession(), texts: Array(count).fill("x".repeat(1_000_000)) })),
  "doublings of a request in a link": (count) =>
    showLastRequest(sessionOfRequests(count + 1, "x", (length) => Array(2).fill([0, length]))),
  "bytes added to a request of 90 MB, in each of 5,000 turns of a link": (size) =>
    showLastRequest(sessionOfRequests(5000, "x".repeat(90e6), (length) => [[0, length], "y".repeat(size)])),
  "levels of YAML aliases": (levels) => readApi(yamlOfAliases(levels)),

  "depth of a pasted request": (depth) => importAndDiagnose(deepRequest(depth)),
  "depth of a Python repr": (depth) => importAndDiagnose(deepRequest(depth).replaceAll('"', "'")),
  "depth of JavaScript": (depth) => importAndDiagnose(deepRequest(depth).replace(/"(\w+)":/g, "$1: ")),
  "depth of a curl command": (depth) => importAndDiagnose(`curl https://example.org -d '${deepRequest(depth)}'`),
  "depth of a pasted stream": (depth) =>
    refuseWithFindings(diagnose(`data: ${deep(depth, HELLO)}\n\ndata: [DONE]\n\n`)),
  "depth of a pasted tool": (depth) => importAndDiagnose(deepTool(depth)),
  "depth of OpenAPI JSON": (depth) => importApi(`{"openapi":"3.1.0","paths":${apiWith(deepSchema(depth - 6))}}`),
  "depth of OpenAPI YAML": (depth) => importApi(`openapi: 3.1.0\npaths: ${apiWith(deepSchema(depth - 6))}`),
  "depth of a BFCL line": (depth) => readImport(deep(depth, '"id":"simple_0","ground_truth":[]')),
  "depth of an imported item in a session"(depth) {
    const imported = { wire: "openai-chat", items: [deep(depth, '"role":"user"')], covers: 1 };
    const turns = [{ id: 0, parent: null, kind: "user", text: "", imported }];
    readImport(JSON.stringify({ ...emptySession(), turns }));
  },
  "depth of an MCP config": (depth) =>
    inFile(deep(depth, '"mcpServers":{"a":{"command":"a"}}'), (path) => readConfigFile(path, {})),
  "depth of a tokenizer config": (depth) =>
    readTemplateFiles([new File([deep(depth, '"chat_template":"a"')], "t.json")]),
  "depth of a typed tool": (depth) => runWith({ tools: [{ id: 0, definition: deepTool(depth), enabled: true }] }),
  "depth of extra body fields": (depth) => runWith({ settings: { stream: false, extraBody: deep(depth, '"a":1') } }),
  async "depth of a response"(depth) {
    const failure = failureOf(await turnAnswering(deep(depth, HELLO)));
    refuseWith(failure && JSON.stringify(failure));
  },
  "depth of arguments": (depth) =>
    refuseWithFindings(checkCall({ call: { kind: "call", name: "t", argumentsText: deep(depth, '"a":1') }, tool: {} })),
  "depth of a result": (depth) =>
    refuseWithFindings(checkResult({ text: nested(depth), isError: false, outputSchema: '{"type":"array"}' })),

  "tools in a paste": (count) => readImport(JSON.stringify(toolList(count))),
  "tools in a request": (count) =>
    readImport(JSON.stringify({ messages: [{ role: "user", content: "Hi" }], tools: toolList(count) })),
  "tools in a file": (count) => readImport(JSON.stringify(sessionWithTools(count))),
  "tools in a link": (count) => readImport(linkOf(sessionWithTools(count))),

  "milliseconds of a mock": (ms) => runFunction(`const end = Date.now() + ${ms}; while (Date.now() < end); return 1`),
  "megabytes of a mock": (size) => runFunction(`return new Uint8Array(${size} * 2 ** 20).length`),
  async "model turns in a run"(count) {
    const example = exampleSession();
    const mock = { kind: "function", text: "", isError: false, code: "() => Math.random()" };
    const host = inlineHost({ ...example, tools: [{ ...example.tools[0], mock }], settings: { stream: false } });
    const { update } = host;
    // The simulated model calls for as long as it is made to.
    host.update = (change) =>
      update((before) => {
        const session = change(before);
        const made = session.turns.filter(({ kind }) => kind === "model").length;
        return { ...session, settings: { stream: false, toolChoice: made < count - 1 ? "required" : "none" } };
      });
    host.update((session) => session);
    const pause = await run(host);
    refuseWith(pause && `${pause.kind} ${pause.limit} with ${host.session().turns.length} turns kept`);
  },
};

const [name, ...sizes] = process.argv.slice(2);
for (const size of sizes) {
  try {
    await TRIALS[name](Number(size));
    console.log("accepted");
  } catch (error) {
    console.log(error.message.replaceAll("\n", " "));
  }
}
