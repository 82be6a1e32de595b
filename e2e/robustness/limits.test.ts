import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { build } from "esbuild";
import { afterAll, beforeAll, expect, test } from "vitest";

const HEAP_MB = 768;
const KILL_AFTER_MS = 60_000;

// Under node_modules, so that the bundle finds the sandbox.
mkdirSync("node_modules/.cache", { recursive: true });
const folder = mkdtempSync("node_modules/.cache/limits-");
const outfile = join(folder, "trials.mjs");

beforeAll(() =>
  build({
    entryPoints: ["e2e/robustness/limit-trials.ts"],
    outfile,
    bundle: true,
    platform: "node",
    format: "esm",
    mainFields: ["module", "main"],
    external: ["@jitl/*", "yaml", "@ai-sdk/*", "ai"],
  }),
);
afterAll(() => rmSync(folder, { recursive: true }));

const DEPTH_DOORS = [
  ...["a pasted request", "a Python repr", "JavaScript", "a curl command", "a pasted stream"],
  ...["OpenAPI JSON", "OpenAPI YAML", "a BFCL line", "an imported item in a session", "an MCP config"],
  ...["a tokenizer config", "a typed tool", "extra body fields", "a response", "arguments", "a result"],
];
const TOOL_DOORS = ["a paste", "a request", "a file", "a link"];

test.each([
  ["bytes in a file", 100_000_000, [100_000_001], "100 MB"],
  ["bytes in a response", 100_000_000, [100_000_001], "100 MB"],
  ["megabytes deflated in a link", 99, [101, 10_000], "100 MB"],
  ["rows of a kilobyte in a link", 99_000, [100_001, 1e12], "100 MB"],
  ["repeats of a megabyte in a link", 99, [101, 10_000], "100 MB"],
  ["doublings of a request in a link", 0, [1, 50], "copies a part of the one before twice"],
  ["bytes added to a request of 90 MB, in each of 5,000 turns of a link", 1, [2001], "100 MB"],
  ["levels of YAML aliases", 6, [7, 30], "50 MB"],
  ...DEPTH_DOORS.map((door) => [`depth of ${door}`, 500, [501, 100_000], "500 levels"]),
  // It is judged inside a request's list of tools.
  ["depth of a pasted tool", 496, [501, 100_000], "500 levels"],
  ...TOOL_DOORS.map((door) => [`tools in ${door}`, 10_000, [10_001], "10,000 tools"]),
  ["milliseconds of a mock", 1000, [2100, 1e9], "2 s"],
  ["megabytes of a mock", 56, [65, 1000], "64 MB"],
  ["model turns in a run", 20, [21], "run-limit 20 with 41 turns kept"],
])("%s: %d is accepted, and %j refused by name", { timeout: 2 * KILL_AFTER_MS }, async (name, within, past, limit) => {
  const args = [`--max-old-space-size=${HEAP_MB}`, outfile, name, within, ...past];
  const { stdout } = await promisify(execFile)(process.execPath, args, {
    timeout: KILL_AFTER_MS,
    killSignal: "SIGKILL",
  });
  expect(stdout.trim().split("\n")).toEqual(["accepted", ...past.map(() => expect.stringContaining(limit))]);
});
