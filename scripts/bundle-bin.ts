import { copyFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { WORKER_FILE } from "@/lib/cli/check/checker";
import { TEST_WORKER_FILE } from "@/lib/cli/test/thread";

/** Bundles the command and its workers with all that they import, so that the package has no dependencies. */
export async function bundleBin(outfile: string): Promise<void> {
  await Promise.all([
    bundle("../lib/cli/bin.ts", outfile),
    bundle("../lib/cli/check/check.worker.ts", join(dirname(outfile), WORKER_FILE)),
    bundle("../lib/cli/test/runner.worker.ts", join(dirname(outfile), TEST_WORKER_FILE)),
  ]);
  // QuickJS looks for it beside the code that loads it.
  const sandbox = createRequire(import.meta.url).resolve("@jitl/quickjs-wasmfile-release-sync/wasm");
  await copyFile(sandbox, join(dirname(outfile), basename(sandbox)));
}

async function bundle(entry: string, outfile: string): Promise<void> {
  await build({
    entryPoints: [fileURLToPath(new URL(entry, import.meta.url))],
    outfile,
    bundle: true,
    platform: "node",
    format: "esm",
    target: "node20",
    // jsonc-parser's `main` hides its imports from bundlers.
    mainFields: ["module", "main"],
    // yaml's build for Node is CommonJS, and requires Node's own modules.
    banner: {
      js: 'import { createRequire as requireFrom } from "node:module";\nconst require = requireFrom(import.meta.url);',
    },
  });
}
