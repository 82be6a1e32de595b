import { existsSync, readdirSync, readFileSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";

export const BIN_FILE = "dist/toolfiddle.js";
const PAGE_FILE = "out/index.html";

const SOURCES = [
  "app",
  "components",
  "lib",
  "public",
  "scripts",
  "next.config.ts",
  "package.json",
  "package-lock.json",
  "postcss.config.mjs",
  "tsconfig.json",
];

/** Why the project in `root` must be built before it is served, if it must. */
export function reasonToBuild(root: string): string | undefined {
  const page = join(root, PAGE_FILE);
  const outputs = [page, join(root, BIN_FILE)];
  if (!outputs.every(existsSync)) return "there is no build yet";
  if (!readFileSync(page, "utf8").includes('src="/_next/')) return "the last build was for a base path";
  const builtAt = Math.min(...outputs.map((output) => statSync(output).mtimeMs));
  const isOutdated = SOURCES.some((source) => changedSince(join(root, source), builtAt));
  return isOutdated ? "the sources have changed" : undefined;
}

/** Dates the build from its start, so that a source saved while it ran counts as newer. */
export function markBuilt(root: string, startedAt: Date): void {
  utimesSync(join(root, PAGE_FILE), startedAt, startedAt);
}

/** A folder's own time counts, because it is all that shows a deleted file. */
function changedSince(path: string, time: number): boolean {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats || path.endsWith(".test.ts")) return false;
  if (stats.mtimeMs > time) return true;
  return stats.isDirectory() && readdirSync(path).some((name) => changedSince(join(path, name), time));
}
