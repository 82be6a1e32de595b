import { copyFile, mkdir, readdir, rm } from "node:fs/promises";
import { createRequire } from "node:module";
import { basename, dirname, extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { WORKER_FILES } from "@/lib/cli/thread";

const PART_PREFIX = "toolfiddle-part-";

/** Bundles the command and its workers with all that they import, so that the package has no dependencies. */
export async function bundleBin(outfile: string): Promise<void> {
  await removeParts(dirname(outfile));
  await Promise.all([
    // In parts, so that no command parses the code of the others.
    bundle("../lib/cli/bin.ts", outfile, { splitting: true }),
    bundle("../lib/cli/check/check.worker.ts", join(dirname(outfile), WORKER_FILES.check)),
    bundle("../lib/cli/test/runner.worker.ts", join(dirname(outfile), WORKER_FILES.test)),
  ]);
  // QuickJS looks for it beside the code that loads it.
  const sandbox = createRequire(import.meta.url).resolve("@jitl/quickjs-wasmfile-release-sync/wasm");
  await copyFile(sandbox, join(dirname(outfile), basename(sandbox)));
}

/** Parts are named by their content, so those of an earlier build would pile up. */
async function removeParts(folder: string): Promise<void> {
  await mkdir(folder, { recursive: true });
  for (const name of await readdir(folder)) if (name.startsWith(PART_PREFIX)) await rm(join(folder, name));
}

async function bundle(entry: string, outfile: string, { splitting = false } = {}): Promise<void> {
  await build({
    entryPoints: [fileURLToPath(new URL(entry, import.meta.url))],
    outdir: dirname(outfile),
    entryNames: basename(outfile, extname(outfile)),
    chunkNames: `${PART_PREFIX}[hash]`,
    outExtension: { ".js": extname(outfile) },
    splitting,
    bundle: true,
    platform: "node",
    format: "esm",
    target: "node26",
    // jsonc-parser's `main` hides its imports from bundlers.
    mainFields: ["module", "main"],
    // yaml's build for Node is CommonJS, and requires Node's own modules.
    banner: {
      js: 'import { createRequire as requireFrom } from "node:module";\nconst require = requireFrom(import.meta.url);',
    },
  });
}
