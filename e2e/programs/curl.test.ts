import { afterAll, expect, onTestFinished, test } from "vitest";
import { exportCode } from "@/lib/export/code/export-code";
import { sendBody } from "@/lib/loop/call-model";
import { send } from "@/lib/loop/drive";
import { inlineHost } from "@/lib/loop/testing";
import { WIRE_IDS } from "@/lib/session/constants";
import { exampleSession } from "@/lib/session/create";
import { MASK } from "@/lib/session/secrets";
import { startModel } from "./model-server";
import { NASTY, nastySession } from "./scenarios";
import { createWorkspace } from "./workspace";

const workspace = await createWorkspace();
afterAll(() => workspace.remove());

async function start(wire, session, path = "/v1", more = {}) {
  const model = await startModel(wire, []);
  onTestFinished(() => model.close());
  const connection = {
    kind: "endpoint",
    wire,
    provider: "custom",
    baseUrl: model.origin + path,
    model: "m",
    headerNames: [],
    ...more,
  };
  return { model, session: { ...session, connection } };
}

const curlOf = (session) => exportCode(session, session.head ?? undefined, { kind: "curl" });

test.each(WIRE_IDS.flatMap((wire) => [true, false].map((stream) => [wire, stream])))(
  "curl sends the page's bytes, before and after the page has (%s, stream: %s)",
  async (wire, stream) => {
    const path = (secret) => `/it's/$(x)/[1-2]/v1?api-version=1&key=${secret}`;
    const more = { model: "it's `a` $(model) {1,2}\n", headerNames: ["X-It's$"] };
    const { model, session } = await start(wire, { ...nastySession(), settings: { stream } }, path(MASK), more);
    const access = { key: "key-1234", baseUrl: model.origin + path("url-5678"), headers: [["X-It's$", "a 'b' $c"]] };
    const host = inlineHost(session, access);
    await send(host);
    const [page] = model.take();

    for (const code of [await curlOf(session), await curlOf(host.session())]) {
      expect(code.text).not.toMatch(/key-1234|url-5678|a 'b'/);
      const variables = { ENDPOINT_API_KEY: "key-1234", URL_KEY: "url-5678", HEADER_X_IT_S_: "a 'b' $c" };
      const { status, stdout, stderr } = await workspace.run(code, variables);
      expect(status, stderr).toBe(0);
      expect(stdout).toContain("That");
      const [{ url, body, headers }] = model.take();
      expect({ url, body }).toEqual({ url: page.url, body: page.body });
      const meant = Object.entries(page.headers).filter(([name]) =>
        /^(x-|content-|authorization|anthropic-[vb])/.test(name),
      );
      expect(headers).toMatchObject(Object.fromEntries(meant));
    }
  },
);

test.each([
  [
    "far past the limit on an argument",
    JSON.stringify({ messages: [{ role: "user", content: "it's ".repeat(100_000) }] }),
  ],
  ["that is not JSON, with raw control characters", `${NASTY}\\c \\0101\n\n`],
])("curl sends a body %s", async (_, body) => {
  const { model, session } = await start("openai-chat", exampleSession());
  const host = inlineHost(session);
  await sendBody(host, body, "Edited.");
  const [page] = model.take();
  await workspace.run(await curlOf(host.session()));
  expect(model.take().map((sent) => sent.body)).toEqual([page.body]);
});

test("curl sends nothing, and names the variable, if a secret is not set", async () => {
  const { model, session } = await start("openai-chat", exampleSession(), "/v1", { headerNames: ["x-team"] });
  const { status, stderr } = await workspace.run(await curlOf(session), { ENDPOINT_API_KEY: "key" });
  expect(status).not.toBe(0);
  expect(stderr).toContain("HEADER_X_TEAM");
  expect(model.take()).toEqual([]);
});
