import { runCommand } from "@/lib/cli/command-error";
import { buildPackageIfStale } from "./production-build";

// npm runs this after `npm ci` as well, but sets this variable only when it makes a package of the folder:
// for `npm pack`, `npm publish` and an install from git, which runs no `prepack`.
if (process.env.npm_package_resolved) await runCommand(buildPackageIfStale);
