import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "./peers";

const OLDEST_MAJOR = 22;

/** A Node that MCP Inspector runs on. */
export function newerNode(): string {
  if (process.env.TOOLFIDDLE_BENCH_NODE) return process.env.TOOLFIDDLE_BENCH_NODE;
  if (Number.parseInt(process.versions.node, 10) >= OLDEST_MAJOR) return process.execPath;
  return condaNode();
}

function condaNode(): string {
  const folder = scratchFolder("conda");
  const prefix = join(folder, "node");
  const node = join(prefix, process.platform === "win32" ? "node.exe" : "bin/node");
  if (existsSync(node)) return node;
  console.error(`MCP Inspector needs a newer Node. Trying micromamba, to install conda-forge's into ${prefix}`);
  const options = ["--yes", "--quiet", "--root-prefix", folder, "--prefix", prefix, "--channel", "conda-forge"];
  const { error } = spawnSync("micromamba", ["create", ...options, `nodejs>=${OLDEST_MAJOR}`], {
    stdio: ["ignore", 2, 2],
  });
  if (existsSync(node)) return node;
  throw new Error(
    `MCP Inspector needs Node ${OLDEST_MAJOR} or later, this is ${process.versions.node}, and micromamba ` +
      `${error ? "is not on the PATH" : "could not install one"}. Set TOOLFIDDLE_BENCH_NODE to the path of a newer Node.`,
  );
}
