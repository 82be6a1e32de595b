import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { build } from "esbuild";

export const LICENCES_FILE = "third-party-licences.txt";

const ENTRY_POINTS = ["app/**/*.tsx", "components/**/*.worker.ts", "lib/**/*.worker.ts", "lib/cli/bin.ts"];
/** Its files are fetched by URL, so no import names it. */
const UNIMPORTED = ["@wllama/wllama-compat"];
const PACKAGE_NAME = /^(@[\w.-]+\/)?\w[\w.-]*(?=\/|$)/;
const NOTICE_FILE = /^(licen[cs]e|copying|notice|third-?party-?notices)/i;
const PREFACE = `Toolfiddle's page and command are bundled from these packages, and those that they depend on.
The WebAssembly of wllama is compiled from llama.cpp, under the MIT licence, copyright The ggml authors.`;
const RULE = `\n\n${"=".repeat(80)}\n\n`;

interface Manifest {
  name: string;
  version: string;
  license?: string;
  dependencies?: Record<string, string>;
}

/** Bundling drops the notices that the packages' licences ask a copy to carry, so this puts them beside the site. */
export async function writeLicences(siteFolder: string): Promise<void> {
  const names = [...(await importedPackages()), ...UNIMPORTED];
  const folders = new Set(names.map((name) => packageFolder(name, ".")));
  // The loop also visits what it adds.
  for (const folder of folders) {
    for (const name of Object.keys(manifestIn(folder).dependencies ?? {})) folders.add(packageFolder(name, folder));
  }
  const notices = [...new Set([...folders].map(noticeOf))].sort();
  writeFileSync(join(siteFolder, LICENCES_FILE), `${[PREFACE, ...notices].join(RULE)}\n`);
}

async function importedPackages(): Promise<string[]> {
  const { metafile } = await build({
    entryPoints: ENTRY_POINTS,
    bundle: true,
    splitting: true,
    format: "esm",
    packages: "external",
    metafile: true,
    write: false,
    outdir: "unwritten",
    logLevel: "error",
  });
  const imports = Object.values(metafile.inputs).flatMap((input) => input.imports);
  return imports.filter(({ external }) => external).flatMap(({ path }) => PACKAGE_NAME.exec(path)?.[0] ?? []);
}

/** `require.resolve` cannot do this, since many packages do not export their package.json. */
function packageFolder(name: string, dependent: string): string {
  const folder = join(dependent, "node_modules", name);
  if (existsSync(folder)) return folder;
  if (dependent === ".") throw new Error(`${name} is not installed. Run npm ci.`);
  return packageFolder(name, dirname(dependent));
}

function manifestIn(folder: string): Manifest {
  return JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
}

function noticeOf(folder: string): string {
  const { name, version, license = "see below" } = manifestIn(folder);
  const files = readdirSync(folder, { withFileTypes: true }).filter(
    (file) => file.isFile() && NOTICE_FILE.test(file.name),
  );
  const texts = files.map((file) => readFileSync(join(folder, file.name), "utf8").trim());
  return [`${name} ${version} (${license})`, ...texts].join("\n\n");
}
