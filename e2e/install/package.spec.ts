import { execFile, spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { exampleSession } from "@/lib/session/create";
import { test as base, expect } from "../support/fixtures";

const CHECKOUT = resolve(".");
const TOP_LEVEL = ["CHANGELOG.md", "LICENSE", "README.md", "dist", "docs", "out", "package.json"];

/** Rejects unless the exit code is 0. */
const run = (cwd, command, ...args) => promisify(execFile)(command, args, { cwd });

/** Each installs into a folder outside the checkout, and says where the package and its command are. */
const INSTALLS = {
  async "the tarball, installed globally"(folder) {
    const { stdout } = await run(CHECKOUT, "npm", "pack", "--silent", "--pack-destination", folder);
    await run(folder, "npm", "install", "--global", "--prefix", folder, `./${stdout.trim()}`);
    return { modules: join(folder, "lib/node_modules"), bin: join(folder, "bin/toolfiddle") };
  },
  async "a git URL, installed in a project"(folder) {
    const repository = join(folder, "toolfiddle.git");
    await commitWorkingFiles(repository);
    writeFileSync(join(folder, "package.json"), "{}");
    await run(folder, "npm", "install", "--prefer-offline", `git+${pathToFileURL(repository)}`);
    return { modules: join(folder, "node_modules"), bin: join(folder, "node_modules/.bin/toolfiddle") };
  },
};

/** A repository of its own, so that changes which are not yet committed are tested too. */
async function commitWorkingFiles(repository) {
  mkdirSync(repository);
  await run(repository, "git", "init", "--bare");
  const git = (...args) => run(CHECKOUT, "git", "--git-dir", repository, "--work-tree", CHECKOUT, ...args);
  await git("add", "--all");
  await git("-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "--no-gpg-sign", "-qm", "Test");
}

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the pattern
  async folder({}, use) {
    const folder = mkdtempSync(join(tmpdir(), "toolfiddle-install-"));
    await use(folder);
    rmSync(folder, { recursive: true });
  },
  /** Starts a command that serves, and gives the first URL that it prints. */
  async serve({ folder }, use) {
    const children = [];
    await use(async (bin, ...args) => {
      const options = { cwd: folder, env: { PATH: process.env.PATH }, stdio: ["ignore", "pipe", "inherit"] };
      const child = spawn(bin, [...args, "--port", "0"], options);
      children.push(child);
      for await (const line of createInterface(child.stdout)) return /http\S+/.exec(line)[0];
      throw new Error(`toolfiddle ${args.join(" ")} did not start.`);
    });
    for (const child of children) child.kill();
  },
});

function expectOnlyWhatItNeeds(modules) {
  expect(readdirSync(modules).filter((name) => !name.startsWith("."))).toEqual(["toolfiddle"]);
  const root = join(modules, "toolfiddle");
  expect(readdirSync(root).sort()).toEqual(TOP_LEVEL);
  const files = readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name));
  expect(files.filter((file) => file.endsWith(".map"))).toEqual([]);
  const buildPaths = [join(CHECKOUT, "/"), "git-clone"];
  expect(files.filter((file) => buildPaths.some((path) => readFileSync(file).includes(path)))).toEqual([]);
  expect(readFileSync(join(root, "out/third-party-licences.txt"), "utf8")).toContain("monaco-editor");
}

/** Its mock runs in the sandbox, whose WebAssembly is a file of its own. */
function sessionWithTest() {
  const { tools, drafts, ...session } = exampleSession();
  const mock = { kind: "function", code: '({ city }) => "Hail in " + city', text: "", isError: false };
  return {
    ...session,
    tools: [{ ...tools[0], mock }],
    turns: [{ id: 0, parent: null, kind: "user", text: drafts.message }],
    head: 0,
    drafts: { ...drafts, message: "" },
    tests: [
      {
        name: "Weather",
        after: 0,
        calls: [{ name: "get_weather", arguments: [], allowsOthers: true }],
        outcome: { contains: ["Hail in Paris"] },
      },
    ],
  };
}

async function ask(baseUrl) {
  const body = JSON.stringify({ model: "any", messages: [{ role: "user", content: "Hello" }] });
  return (await fetch(`${baseUrl}/chat/completions`, { method: "POST", body })).text();
}

for (const [way, install] of Object.entries(INSTALLS)) {
  test(`${way}, runs the page and every command`, async ({ folder, serve, freshBrowser, provider }) => {
    test.setTimeout(600_000);
    const { modules, bin } = await test.step("install", () => install(folder));
    expectOnlyWhatItNeeds(modules);

    await test.step("the page", async () => {
      const app = await freshBrowser(await serve(bin, "--no-open"));
      await app.press("Send");
      await app.conversation.getByRole("textbox", { name: /^Result of/ }).fill("Fog");
      await app.press("Submit result");
      await app.press("Run");
      const other = await freshBrowser(await app.shareLink());
      await expect(other.modelTurns.last()).toContainText("Fog");
    });

    await test.step("check", async () => {
      writeFileSync(join(folder, "tools.json"), '[{"name": "find", "parameters": {"type": "dict"}}]');
      const failure = await run(folder, bin, "check", "tools.json").catch((error) => error);
      expect(failure).toMatchObject({ code: 1, stdout: expect.stringContaining("error schema/unknown-type") });
    });

    await test.step("test", async () => {
      writeFileSync(join(folder, "session.json"), JSON.stringify(sessionWithTest()));
      expect((await run(folder, bin, "test", "session.json")).stdout).toContain("1 passed, 0 failed.");
    });

    await test.step("record and replay", async () => {
      const recorded = await ask(
        await serve(bin, "record", "--upstream", provider.url, "--out", "a.jsonl", "--no-open"),
      );
      expect(provider.responses).toEqual([recorded]);
      expect(await ask(await serve(bin, "replay", "a.jsonl"))).toBe(recorded);
      expect(provider.requests).toHaveLength(1);
    });
  });
}
