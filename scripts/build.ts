import { parseArgs } from "node:util";
import { runCommand } from "@/lib/cli/command-error";
import { buildPackage, buildPackageIfStale, buildSiteInto } from "./production-build";

const { values } = parseArgs({ options: { "if-stale": { type: "boolean" } } });
const { TOOLFIDDLE_BASE_PATH: basePath = "", TOOLFIDDLE_OUT_DIR: outFolder } = process.env;

await runCommand(() => {
  if (values["if-stale"]) return buildPackageIfStale();
  return outFolder ? buildSiteInto(outFolder, basePath) : buildPackage(basePath);
});
