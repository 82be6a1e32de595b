import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { WORKER_FILE } from "@/lib/cli/check/checker";

/** Bundles the command and its worker with all that they import, so that the package has no dependencies. */
export async function bundleBin(outfile: string): Promise<void> {
  await Promise.all([
    bundle("../lib/cli/bin.ts", outfile),
    bundle("../lib/cli/check/check.worker.ts", join(dirname(outfile), WORKER_FILE)),
  ]);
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
