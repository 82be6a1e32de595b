#!/usr/bin/env node
import { fileURLToPath } from "node:url";
import { version } from "@/package.json";
import { runCommand } from "./command-error";
import { serve } from "./serve";
import { readServeArguments, USAGE } from "./serve-arguments";

async function main(args: string[]): Promise<void> {
  const options = readServeArguments(args);
  if (options.help) console.log(USAGE);
  else if (options.version) console.log(version);
  else await serve(options, fileURLToPath(new URL("../out", import.meta.url)));
}

await runCommand(() => main(process.argv.slice(2)));
