import { readdirSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { temporaryFolder } from "@/lib/cli/servers.testing";
import { markBuilt, reasonToBuild } from "./freshness";

function builtProject() {
  const root = temporaryFolder({
    "lib/deep/a.ts": "",
    "lib/deep/a.test.ts": "",
    "docs/a.md": "",
    "out/index.html": '<script src="/_next/static/a.js"></script>',
    "dist/toolfiddle.js": "",
  });
  for (const name of ["", ...readdirSync(join(root, "lib"), { recursive: true })]) {
    utimesSync(join(root, "lib", name), new Date(2000, 0), new Date(2000, 0));
  }
  markBuilt(root, new Date(2001, 0));
  return root;
}

const write = (name, text) => (root) => writeFileSync(join(root, name), text);
const remove = (name) => (root) => rmSync(join(root, name));

test.each([
  ["an edited test", write("lib/deep/a.test.ts", "1"), undefined],
  ["edited docs", write("docs/a.md", "1"), undefined],
  ["an edited source", write("lib/deep/a.ts", "1"), "the sources have changed"],
  ["a deleted source", remove("lib/deep/a.ts"), "the sources have changed"],
  ["new dependencies", write("package-lock.json", "{}"), "the sources have changed"],
  ["a deleted command", remove("dist/toolfiddle.js"), "there is no build yet"],
  ["a base path", write("out/index.html", '<script src="/x/_next/a.js">'), "the last build was for a base path"],
])("the reason to build after %s", (_, change, reason) => {
  const root = builtProject();
  change(root);
  expect(reasonToBuild(root)).toBe(reason);
});
