import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { KEY_PLACEHOLDER } from "@/lib/models/relay-protocol";
import { version } from "@/package.json";
import { bundleBin } from "@/scripts/bundle-bin";
import { callRelay, openUpstream, temporaryFolder } from "./servers.testing";

/** Runs the bundled command from a folder laid out like the installed package. */
async function launch(args, env = {}, site = { "out/index.html": "<h1>Page</h1>" }) {
  const bin = join(temporaryFolder({ "package.json": '{"type":"module"}', ...site }), "dist/toolfiddle.js");
  await bundleBin(bin);
  const child = spawn(process.execPath, [bin, ...args], { env });
  onTestFinished(() => void child.kill());
  return child;
}

async function outcome(child) {
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "exit")]);
  return { stdout, stderr, code };
}

async function started(child) {
  const printed = String(await once(child.stdout, "data"));
  return { printed, launchUrl: /http:\/\/127\.0\.0\.1:\d+\/#token=\w+/.exec(printed)[0] };
}

test("serves the page beside it, relays with the key, and prints no secret", async () => {
  const { origin, port, received } = await openUpstream();
  const args = ["--port", "0", "--no-open", "--base-url", `${origin}/v1?sig=planted-signature`, "--model", "small"];
  const server = await started(await launch(args, { TOOLFIDDLE_API_KEY: "planted-own", GROQ_API_KEY: "planted-groq" }));

  expect(server.printed).toContain(`Model: small at http://127.0.0.1:${port}/v1?sig=•••••••• (openai-chat)`);
  expect(server.printed).toContain("TOOLFIDDLE_API_KEY, GROQ_API_KEY");
  expect(server.printed).not.toContain("planted");
  expect(await (await fetch(server.launchUrl)).text()).toBe("<h1>Page</h1>");
  await callRelay(server, `${origin}/v1/models`, [["x-api-key", KEY_PLACEHOLDER]]);
  expect(received).toMatchObject([
    { url: "/v1/models?sig=planted-signature", headers: { "x-api-key": "planted-own" } },
  ]);
});

// Only on Linux does an empty PATH keep a real browser from opening.
test.runIf(process.platform === "linux")("keeps serving when no browser can be opened", async () => {
  const child = await launch(["--port", "0"], { PATH: temporaryFolder({}) });
  const { launchUrl } = await started(child);
  expect(String(await once(child.stderr, "data"))).toContain("No browser could be opened");
  expect((await fetch(launchUrl)).status).toBe(200);
});

test("a busy port exits 1 and says why no other is picked", async () => {
  const { port } = await openUpstream();
  const { code, stderr } = await outcome(await launch(["--port", String(port), "--no-open"]));
  expect(code).toBe(1);
  expect(stderr).toMatch(new RegExp(`Port ${port} is in use.*--port.*saved sessions`, "s"));
});

test("an older Node is refused by name", async () => {
  const disguise = encodeURIComponent('Object.defineProperty(process.versions, "node", { value: "24.1.0" })');
  const child = await launch(["--version"], { NODE_OPTIONS: `--import=data:text/javascript,${disguise}` });
  expect(await outcome(child)).toMatchObject({
    code: 1,
    stderr: "toolfiddle: It needs Node 26 or later, and this is 24.1.0.\n",
  });
});

test("a missing build exits 1 and says how to make it", async () => {
  const result = await outcome(await launch(["--port", "0", "--no-open"], {}, {}));
  expect(result).toMatchObject({ code: 1, stderr: expect.stringContaining("npm run build") });
});

test("a bad argument exits 2 with the cause", async () => {
  const result = await outcome(await launch(["--port", "many"]));
  expect(result).toMatchObject({ code: 2, stdout: "", stderr: expect.stringContaining('not "many"') });
});

test("prints its help and its version", async () => {
  expect(await outcome(await launch(["--help"]))).toMatchObject({ code: 0, stdout: expect.stringMatching(/^Usage/) });
  expect(await outcome(await launch(["--version"]))).toMatchObject({ code: 0, stdout: `${version}\n` });
});
