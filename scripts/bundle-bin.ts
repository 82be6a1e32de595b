import { fileURLToPath } from "node:url";
import { build } from "esbuild";

/** Bundles the command with all that it imports, so that the package has no dependencies. */
export async function bundleBin(outfile: string): Promise<void> {
  await build({
    entryPoints: [fileURLToPath(new URL("../lib/cli/bin.ts", import.meta.url))],
    outfile,
    bundle: true,
    platform: "node",
    format: "esm",
    target: "node20",
    // jsonc-parser's `main` hides its imports from bundlers.
    mainFields: ["module", "main"],
  });
}
