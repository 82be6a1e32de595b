import { existsSync, readdirSync } from "node:fs";
import { CommandError } from "@/lib/cli/command-error";
import { bundleBin } from "./bundle-bin";
import { addCompileHints } from "./compile-hints";
import { BIN_FILE, markBuilt, reasonToBuild } from "./freshness";
import { writeLicences } from "./licences";
import { type Progress, runNext } from "./run-next";

/** Builds the site into out/, and the command that serves it. */
export async function buildPackage(basePath: string, progress?: Progress): Promise<void> {
  const startedAt = new Date();
  await runNext(["build"], { TOOLFIDDLE_BASE_PATH: basePath, TOOLFIDDLE_OUT_DIR: "" }, progress);
  await finishSite("out");
  await bundleBin(BIN_FILE);
  markBuilt(".", startedAt);
}

export async function buildPackageIfStale(): Promise<void> {
  const reason = reasonToBuild(".");
  if (!reason) return;
  console.error(`Building Toolfiddle, because ${reason}. This can take a minute.`);
  await buildPackage("", "ignore");
}

/** Builds the site alone, and leaves out/ and the command as they are. */
export async function buildSiteInto(folder: string, basePath: string): Promise<void> {
  const entries = existsSync(folder) ? readdirSync(folder) : [];
  if (entries.length > 0 && !entries.includes("_next")) {
    throw new CommandError(`TOOLFIDDLE_OUT_DIR is ${folder}, which holds other files. The build would delete them.`);
  }
  await runNext(["build"], { TOOLFIDDLE_BASE_PATH: basePath, TOOLFIDDLE_OUT_DIR: folder });
  await finishSite(folder);
}

async function finishSite(folder: string): Promise<void> {
  addCompileHints(folder);
  await writeLicences(folder);
}
