import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { exportCode } from "@/lib/export/code/export-code";
import type { ProgramKind } from "@/lib/export/code/kinds";
import { answerAsChosen } from "@/lib/loop/answer";
import { run } from "@/lib/loop/drive";
import { nextAction } from "@/lib/loop/next-action";
import { inlineHost } from "@/lib/loop/testing";
import { checkPermission } from "@/lib/rules/permission";
import { exampleSession } from "@/lib/session/create";
import { MASK } from "@/lib/session/secrets";
import { addTurn } from "@/lib/session/tree";
import type { Session } from "@/lib/session/types";
import { gistOf } from "./gist";
import { type Received, SCRIPTED_ANSWER, type Script, startModel } from "./model-server";
import {
  conditionTrials,
  FLAVOURS,
  type Flavour,
  fixed,
  mock,
  NASTY,
  NASTY_SCRIPT,
  nastySession,
  sessionWith,
  tool,
} from "./scenarios";
import { createWorkspace } from "./workspace";

const KEY = "key-for-this-endpoint";
const NOT_FOR_THIS_HOST = "meant-for-the-provider";
const PROVIDERS_VARIABLES = Object.fromEntries([
  ...[
    ...["OPENAI_API_KEY", "OPENAI_ADMIN_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"],
    ...["ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "GEMINI_API_KEY", "GOOGLE_GENERATIVE_AI_API_KEY"],
  ].map((name) => [name, NOT_FOR_THIS_HOST]),
  ...["OPENAI_CUSTOM_HEADERS", "ANTHROPIC_CUSTOM_HEADERS"].map((name) => [name, `x-proxy: ${NOT_FOR_THIS_HOST}`]),
]);
const VERDICTS = { allowed: "ran", denied: "Denied: No.", asks: "Denied: The user did not approve this call." };
const CONTEXT = { timeout: 240_000 };

/** Runs these kinds of program on the real SDKs, and compares what they send with what the page sends. */
export function describePrograms(kinds: ProgramKind[]) {
  let workspace: Awaited<ReturnType<typeof createWorkspace>>;
  beforeAll(async () => {
    workspace = await createWorkspace();
  });
  afterAll(() => workspace.remove());

  async function start(flavour: Flavour, session: Session, onFinished, script?: Script) {
    const model = await startModel(flavour.wire, script);
    onFinished(() => model.close());
    const connection = { kind: "endpoint", ...flavour, baseUrl: `${model.origin}/v1`, headerNames: [] } as const;
    return { model, session: { ...session, connection } };
  }

  async function runProgram(session: Session, kind: ProgramKind, variables = {}, typed = "") {
    const latest = session.turns.findLast((turn) => turn.kind === "model");
    const code = await exportCode(session, latest?.id, { kind });
    return { ...(await workspace.run(code, { ...PROVIDERS_VARIABLES, ...variables }, typed)), notes: code.notes };
  }

  describe.concurrent.for(Object.entries(FLAVOURS))("%s", CONTEXT, ([, flavour]) => {
    const { wire } = flavour;

    test.for([true, false])("a second question, with reasoning (stream: %s)", async (stream, { onTestFinished }) => {
      const settings = { stream, reasoning: "low", maxTokens: 30_000, parallelCalls: false } as const;
      const { model, session } = await start(
        flavour,
        { ...exampleSession(), settings, system: "Be brief." },
        onTestFinished,
      );
      const host = inlineHost(session);
      await run(host);
      model.take();
      host.update((now) => ({ ...now, drafts: { ...now.drafts, message: "And the weather in Oslo and Rome?" } }));
      await run(host);
      const pages = model.take();
      expect(pages.length).toBeGreaterThan(1);

      for (const kind of kinds) {
        const { status, stdout, stderr } = await runProgram(host.session(), kind);
        expect(status, stderr).toBe(0);
        expect(stdout).toContain("light rain");
        const sent = model.take();
        expectEquivalent(kind, flavour, sent, pages);
        expect(JSON.stringify(sent)).not.toContain(NOT_FOR_THIS_HOST);
      }
    });

    test.for([true, false])("any text, mock and permission (stream: %s)", async (stream, { onTestFinished }) => {
      const extraBody = JSON.stringify({ metadata: { [NASTY]: NASTY }, top_k: 5 });
      const settings = { stream, temperature: 0.5, extraBody, onInvalid: "send-error" } as const;
      // Gemini has the model in its URL.
      const named = wire === "gemini" ? { ...flavour, model: `it's-$(x)-%22` } : { ...flavour, model: NASTY };
      const { model, session } = await start(named, { ...nastySession(), settings }, onTestFinished, NASTY_SCRIPT);
      const baseUrl = (secret: string) => `${model.origin}/it's/$(x)/v1?api-version=1&token=${secret}`;
      const connection = { ...session.connection, baseUrl: baseUrl(MASK), headerNames: ["X-Team"] };
      const access = { key: KEY, baseUrl: baseUrl("t0ken"), headers: [["X-Team", "blue team"]] };
      const finished = await runDenyingWhatAsks(inlineHost({ ...session, connection }, access));
      const pages = model.take();
      expect(pages).toHaveLength(3);

      for (const kind of kinds) {
        const variables = { ENDPOINT_API_KEY: KEY, URL_TOKEN: "t0ken", HEADER_X_TEAM: "blue team" };
        const { status, stdout, stderr } = await runProgram(finished, kind, variables);
        expect(status, stderr).toBe(0);
        expect(stdout).toContain(SCRIPTED_ANSWER);
        const sent = model.take();
        expectEquivalent(kind, flavour, sent, pages, finished);
        const keyHeader = ["authorization", "x-api-key", "x-goog-api-key"].find((name) => pages[0].headers[name]);
        expect(sent[0].headers).toMatchObject({ "x-team": "blue team", [keyHeader]: pages[0].headers[keyHeader] });
      }
    });

    test("images in the conversation go with it", async ({ onTestFinished }) => {
      const images = [{ mediaType: "image/png", data: "iVBORw0KGgo=" }];
      const tools = [tool("look", { mock: mock("fixed", { text: "A chart.", images }) })];
      const { model, session } = await start(flavour, sessionWith(tools), onTestFinished, [[["look", "{}"]]]);
      const host = inlineHost(session);
      await run(host);
      host.update((now) => addTurn(now, now.head, { kind: "user", text: "And this?", images }));
      await run(host);
      const page = model.take().at(-1);

      for (const kind of kinds) {
        const { notes } = await runProgram(host.session(), kind);
        const [first] = model.take();
        expectEquivalent(kind, flavour, [first], [page]);
        expect(first.body.split(images[0].data)).toHaveLength(3);
        expect(notes).toContain("For `look`, the images of a result are left out.");
      }
    });

    test("a forced call holds for one request, and the turn limit ends the loop", async ({ onTestFinished }) => {
      const settings = { stream: true, toolChoice: { name: "get_weather" }, runLimit: 2 };
      const endless: Script = Array(3).fill([["get_weather", '{"city":"Paris"}']]);
      const { model, session } = await start(flavour, { ...exampleSession(), settings }, onTestFinished, endless);
      await run(inlineHost(session));
      const [page] = model.take();

      for (const kind of kinds) {
        const { status, stderr } = await runProgram(session, kind);
        expect(status).toBe(1);
        expect(stderr).toContain("still calling tools after 2 turns");
        const [first, second, ...more] = model.take();
        expectEquivalent(kind, flavour, [first], [page]);
        const { tool_choice, toolConfig } = JSON.parse(second.body);
        expect(JSON.stringify(tool_choice ?? toolConfig)).toMatch(/^[^g]*auto|"AUTO"\}/i);
        expect(more).toEqual([]);
      }
    });
  });

  describe.concurrent.for(kinds)("%s", CONTEXT, (kind) => {
    const flavour = FLAVOURS["a compatible server"];
    const resultsOf = (sent: Received[]) =>
      JSON.parse(sent.at(-1).body).messages.flatMap(({ role, content }) => (role === "tool" ? content : []));

    test("a yes lets a tool run, and one with no mock repeats the session's result", async ({ onTestFinished }) => {
      const tools = [tool("read", { mcp: { server: "files", tool: "fs.read" } })];
      const { model, session } = await start(flavour, sessionWith(tools), onTestFinished, [[["read", '{"path":"a"}']]]);
      const host = inlineHost(session);
      await run(host);
      const content = { text: "the file", isError: false };
      await answerAsChosen(host, nextAction(host.session()).waiting[0], { kind: "written", content });
      model.take();

      await runProgram(host.session(), kind, {}, "y\n");
      expect(resultsOf(model.take())).toEqual(["the file"]);
      await runProgram(session, kind, {}, "y\n");
      expect(resultsOf(model.take())).toEqual([expect.stringContaining("not implemented")]);
    });

    test("broken arguments go back as an error, and no integer is rounded silently", async ({ onTestFinished }) => {
      const definition =
        '{"name":"get","parameters":{"properties":{"id":{"type":"integer","maximum":9223372036854775807}}}}';
      const script: Script = [
        [
          ["get", '{"id": }'],
          ["get", '{"id":9007199254740993}'],
        ],
      ];
      const tools = [tool("get", { definition, mock: fixed("found") })];
      const { model, session } = await start(flavour, sessionWith(tools), onTestFinished, script);
      const { status, stderr, notes } = await runProgram(session, kind);
      expect(status, stderr).toBe(0);
      const sent = model.take();
      const [broken, long] = resultsOf(sent);
      expect(broken).toMatch(/JSON|Expecting value/);
      expect(long).toMatch(kind === "python" ? /^found$/ : /too many digits/);
      expect(kind === "python" ? sent[0].body : notes.join()).toContain("9223372036854775807");
    });

    test("every condition and deny rule decides as it does in the page", async ({ onTestFinished }) => {
      const { tools, script } = conditionTrials();
      const { model, session } = await start(flavour, sessionWith(tools), onTestFinished, script);
      const { status, stderr } = await runProgram(session, kind);
      expect(status, stderr).toBe(0);
      const expected = script[0].map(([name, argumentsText]) => {
        const { permission } = tools.find(({ definition }) => JSON.parse(definition).name === name);
        return VERDICTS[checkPermission({ permission, argumentsText }).kind];
      });
      expect(new Set(expected).size).toBe(3);
      expect(resultsOf(model.take()).map((text) => text.replace(/^Error: /, ""))).toEqual(expected);
    });

    test("arguments that pass in the page pass, however a schema is spelled", async ({ onTestFinished }) => {
      const properties = {
        code: { pattern: "^(?P<n>\\d+)\\-[\\w-.]+\\_$" },
        word: { pattern: "^\\p{L}+$" },
        tag: { id: "tag", pattern: "^a" },
        price: { multipleOf: 0.01 },
      };
      const good = { code: "1-a.b_", word: "é", tag: "ab", price: 19.99 };
      const calls = [good, { tag: "b" }, { price: 19.995 }].map((args) => ["buy", JSON.stringify(args)]);
      const tools = [tool("buy", { mock: fixed("bought") }, { parameters: { type: "object", properties } })];
      const { model, session } = await start(flavour, sessionWith(tools), onTestFinished, [calls] as Script);
      await runProgram(session, kind);
      expect(resultsOf(model.take())).toEqual([
        "bought",
        expect.stringMatching(/Invalid arguments.*tag/),
        expect.stringMatching(/Invalid arguments.*price/),
      ]);
    });

    test("a tool may be called `__proto__`", async ({ onTestFinished }) => {
      const tools = [tool("__proto__", { mock: fixed("plain") })];
      const { model, session } = await start(flavour, sessionWith(tools), onTestFinished, [[["__proto__", "{}"]]]);
      await runProgram(session, kind);
      expect(resultsOf(model.take())).toEqual(["plain"]);
    });

    test("the fields of an imported request are kept", async ({ onTestFinished }) => {
      const body = '{"model":"old","messages":[],"seed":7,"response_format":{"type":"text"},"stream":true}';
      const imported = { ...exampleSession(), baseRequest: { wire: flavour.wire, body } };
      const { model, session } = await start(flavour, imported, onTestFinished);
      await run(inlineHost(session));
      const pages = model.take();
      await runProgram(session, kind);
      const sent = model.take();
      expect(JSON.parse(sent[0].body).seed).toBe(7);
      expectEquivalent(kind, flavour, sent, pages);
    });

    test("a session with no tools and no message runs", async ({ onTestFinished }) => {
      const empty = sessionWith([], { drafts: { message: "", results: [] } });
      const { model, session } = await start(flavour, empty, onTestFinished);
      const { status, stderr } = await runProgram(session, kind);
      expect(status, stderr).toBe(0);
      expect(model.take().map(({ body }) => JSON.parse(body).tools)).toEqual([undefined]);
    });
  });

  return { typeCheck: () => workspace.typeCheck() };
}

async function runDenyingWhatAsks(host: ReturnType<typeof inlineHost>): Promise<Session> {
  for (let pause = await run(host); pause; pause = await run(host)) {
    expect(pause.kind).toBe("needs-approval");
    await answerAsChosen(host, nextAction(host.session()).waiting[0], { kind: "deny" });
  }
  return host.session();
}

function expectEquivalent(kind: ProgramKind, flavour: Flavour, sent: Received[], pages: Received[], session?: Session) {
  const gists = (requests: Received[]) =>
    requests.map((request) => {
      // As its notes say, Python replaces half a surrogate pair.
      const body = kind === "python" ? request.body.replace(/\\+ud800/g, "\uFFFD") : request.body;
      return gistOf(flavour.wire, { ...request, body });
    });
  const refusals = session?.turns.flatMap((turn) =>
    turn.source === "validation" ? turn.text.slice("Error: ".length).toWellFormed() : [],
  );
  const expected = gists(pages);
  if (kind === "ai-sdk" && flavour.wire === "openai-chat" && flavour.provider === "openai") {
    // As its notes say. OpenAI itself returns no reasoning in this format.
    for (const gist of expected) gist.parts = gist.parts.filter((part) => part.kind !== "reasoning");
  }
  for (const part of expected.flatMap(({ parts }) => parts)) {
    // Each validator has its own words.
    if (refusals?.includes(part.result?.toWellFormed()))
      part.result = expect.stringMatching(/invalid|no tool named|unavailable tool/i);
  }
  expect(gists(sent)).toEqual(expected);
}
