#!/usr/bin/env node
import { fileURLToPath } from "node:url";
import { version } from "@/package.json";
import { CHECK_USAGE, readCheckArguments } from "./check/check-arguments";
import { runCommand } from "./command-error";
import { readServeArguments, USAGE } from "./serve-arguments";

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
  await serve(options, fileURLToPath(new URL("../out", import.meta.url)));
}

const args = process.argv.slice(2);
await runCommand(() => (args[0] === "check" ? runCheck(args.slice(1)) : runServer(args)));
