#!/usr/bin/env node
import { fileURLToPath } from "node:url";
import { engines, version } from "@/package.json";
import { CHECK_USAGE, readCheckArguments } from "./check/check-arguments";
import { CommandError, runCommand } from "./command-error";
import { RECORD_USAGE, readRecordArguments } from "./record/record-arguments";
import { REPLAY_USAGE, readReplayArguments } from "./replay/replay-arguments";
import { readServeArguments, USAGE } from "./serve-arguments";

const SITE_FOLDER = fileURLToPath(new URL("../out", import.meta.url));

// Each command's code is loaded when it is asked for, so that neither slows the other's start.

async function runCheck(args: string[]): Promise<void> {
  const options = readCheckArguments(args);
  if (options.help) return console.log(CHECK_USAGE);
  const { check } = await import("./check/check");
  process.exitCode = await check(options);
}

async function runServer(args: string[]): Promise<void> {
  const options = readServeArguments(args);
  if (options.help) return console.log(USAGE);
  if (options.version) return console.log(version);
  const { serve } = await import("./serve");
  await serve(options, SITE_FOLDER);
}

async function runRecord(args: string[]): Promise<void> {
  const options = readRecordArguments(args);
  if (options === "help") return console.log(RECORD_USAGE);
  await (await import("./record/record")).record(options, SITE_FOLDER);
}

async function runReplay(args: string[]): Promise<void> {
  const options = readReplayArguments(args);
  if (options === "help") return console.log(REPLAY_USAGE);
  await (await import("./replay/replay")).replay(options);
}

async function runTest(args: string[]): Promise<void> {
  const { readTestArguments, TEST_USAGE } = await import("./test/test-arguments");
  const options = readTestArguments(args);
  if (options === "help") return console.log(TEST_USAGE);
  process.exitCode = await (await import("./test/test")).test(options);
}

const COMMANDS = new Map([
  ["check", runCheck],
  ["test", runTest],
  ["record", runRecord],
  ["replay", runReplay],
]);

/** npm only warns of an older Node, on which a command would fail in the middle of its work. */
function requireNode(): void {
  const oldest = Number(engines.node.replace(">=", ""));
  if (Number.parseInt(process.versions.node, 10) < oldest)
    throw new CommandError(`It needs Node ${oldest} or later, and this is ${process.versions.node}.`);
}

const args = process.argv.slice(2);
await runCommand(() => {
  requireNode();
  return COMMANDS.get(args[0] ?? "")?.(args.slice(1)) ?? runServer(args);
});
