import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, open, rm, symlink, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import type { ExportedCode } from "@/lib/export/code/kinds";

const inRepository = (path: string) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export const PYTHON = inRepository(".venv/bin/python");

/** A folder outside the repository in which exported code is saved and run. */
export async function createWorkspace() {
  const folder = await mkdtemp(join(tmpdir(), "toolfiddle-code-"));
  await symlink(inRepository("node_modules"), join(folder, "node_modules"), "junction");
  const typeScriptFiles: string[] = [];
  let count = 0;

  async function save(name: string, content: string) {
    const path = join(folder, `p${count++}_${name}`);
    await writeFile(path, content);
    return path;
  }

  async function execute([command, ...args]: string[], variables: Record<string, string> = {}, typed = "") {
    const input = await open(await save("input", typed));
    // Nothing is inherited, so no real key or proxy can reach a program.
    const env = { PATH: process.env.PATH, PYTHONUTF8: "1", ...variables };
    const child = spawn(command, args, { cwd: folder, env, stdio: [input.fd, "pipe", "pipe"], timeout: 100_000 });
    const [stdout, stderr, [status]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, "close"),
    ]);
    await input.close();
    return { stdout, stderr, status };
  }

  async function commandFor({ text, language, fileName }: ExportedCode) {
    const path = await save(fileName, text);
    if (language !== "typescript") return [language === "python" ? PYTHON : "sh", path];
    typeScriptFiles.push(path);
    return [process.execPath, path];
  }

  return {
    /** `typed` is what the person at the terminal answers. */
    run: async (code: ExportedCode, variables?: Record<string, string>, typed?: string) =>
      execute(await commandFor(code), variables, typed),
    /** Over all the TypeScript that has been run. */
    typeCheck: () =>
      execute([
        inRepository("node_modules/.bin/tsc"),
        ...["--strict", "--noEmit", "--skipLibCheck", "--module", "nodenext", "--target", "es2025", "--types", "node"],
        ...["--erasableSyntaxOnly", "--verbatimModuleSyntax"],
        ...typeScriptFiles,
      ]),
    remove: () => rm(folder, { recursive: true }),
  };
}
