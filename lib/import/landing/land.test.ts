import { expect, test } from "vitest";
import { shareFile } from "@/lib/export/share";
import { nextAction } from "@/lib/loop/next-action";
import { answerCall } from "@/lib/loop/results";
import { finishedExample } from "@/lib/loop/testing";
import { composeRequest } from "@/lib/models/compose/compose";
import { planRequest } from "@/lib/models/compose/plan";
import { admitSession } from "@/lib/session/admit";
import { WIRE_IDS } from "@/lib/session/constants";
import { requestText } from "@/lib/session/request-text";
import { branchTo, editResult } from "@/lib/session/tree";
import { readImport } from "../read-import";
import { landingFrom } from "../review";
import { land } from "./land";

const open = (request) => readImport(typeof request === "string" ? request : JSON.stringify(request)).session;
const compose = (session) => composeRequest(planRequest(session));
const bodyOf = async (session) => JSON.parse((await compose(session)).body);

const PIXEL = { type: "image", source: { type: "base64", media_type: "image/png", data: "iVBORw0KGgo=" } };
const use = (id) => ({ type: "tool_use", id, name: "look", input: { at: id } });
const result = (id) => ({
  type: "tool_result",
  tool_use_id: id,
  content: `saw ${id}`,
  cache_control: { type: "ephemeral" },
});
const BROKEN = {
  model: "claude-haiku-4-5",
  max_tokens: 900,
  metadata: { user_id: "u" },
  system: [{ type: "text", text: "Be brief.", cache_control: { type: "ephemeral" } }],
  tools: [
    { name: "look", input_schema: { type: "object" }, x_own: 1 },
    { type: "web_search_20250305", name: "web_search" },
  ],
  messages: [
    { role: "user", content: [result("gone"), { type: "text", text: "Look." }, PIXEL], x_trace: "t" },
    {
      role: "assistant",
      content: [{ type: "thinking", thinking: "Hm.", signature: "s" }, use("a"), use("b"), use("c")],
    },
    { role: "user", content: [{ type: "text", text: "Here:" }, result("b")] },
    { role: "user", content: [result("a")] },
  ],
};

test("a broken history comes back as it went in, also through a link's pruning", async () => {
  const shared = shareFile(open(BROKEN), { allBranches: false, rawFrames: false, redactSuspects: true, keys: [] });
  expect(await bodyOf(admitSession(JSON.parse(shared)))).toEqual(BROKEN);
});

test("digits survive in arguments and in fields that nothing knows", async () => {
  const text = JSON.stringify(BROKEN).replace('"at":"a"', '"at":9007199254740993').replace('"user_id":"u"', '"n":1.0');
  expect((await compose(open(text))).body).toBe(text);
});

test("only what is changed in the session changes in the request", async () => {
  const session = open(BROKEN);
  const settings = { ...session.settings, maxTokens: 50, temperature: 0 };
  const body = await bodyOf({ ...session, settings, system: "Be kind.", tools: [] });
  expect(body).toEqual({
    ...BROKEN,
    max_tokens: 50,
    temperature: 0,
    system: [{ type: "text", text: "Be kind." }],
    tools: [BROKEN.tools[1]],
  });
});

test("a changed limit replaces the old one, however that was spelt", async () => {
  const session = open({ model: "qwen3", max_completion_tokens: 9, messages: [{ role: "user", content: "Hi" }] });
  const body = await bodyOf({ ...session, settings: { ...session.settings, maxTokens: 20 } });
  expect([body.max_tokens, body.max_completion_tokens]).toEqual([20, undefined]);
});

test("another format gets the image, and a list of all that it does not get", async () => {
  const { body, changes } = await compose({ ...open(BROKEN), connection: { kind: "simulated", wire: "openai-chat" } });
  expect(body).toContain("data:image/png;base64,iVBORw0KGgo=");
  for (const loss of [
    "`metadata`",
    "reasoning is left out",
    "answers no call",
    "provider's own tools",
    "written anew",
  ]) {
    expect(changes.join("\n")).toContain(loss);
  }
});

test("a part that another format cannot be given is named", async () => {
  const content = [
    { type: "text", text: "Look." },
    { type: "image_url", image_url: { url: "https://example.com/a.png" } },
  ];
  const session = open({ model: "qwen3", messages: [{ role: "user", content }] });
  const { changes } = await compose({ ...session, connection: { kind: "simulated", wire: "gemini" } });
  expect(changes).toContain("A part of type `image_url` is left out of a message.");
});

test("a result that is added or edited joins the imported ones in one message", async () => {
  const messages = [
    BROKEN.messages[0],
    { role: "assistant", content: [use("a"), use("b")] },
    { role: "user", content: [result("a")] },
  ];
  const session = open({ ...BROKEN, messages });
  const answered = answerCall(session, nextAction(session).waiting[0].key, {
    source: "mock",
    text: "new",
    isError: false,
  });
  const texts = async (changed) => (await bodyOf(changed)).messages.at(-1).content.map(({ content }) => content);
  expect(await texts(answered)).toEqual(["saw a", "new"]);
  expect(await texts(editResult(answered, session.turns.at(-1), { text: "edited", isError: false }))).toEqual([
    "edited",
    "new",
  ]);
});

test.each(WIRE_IDS)("%s: an edited body keeps the live turns before the edit, and the tools as typed", async (wire) => {
  const before = await finishedExample(wire);
  const text = requestText(before.turns, before.turns[3]).replace("light rain", "hail");
  const landing = landingFrom({ kind: "body", text, wire, target: { wire } });
  const after = land({ ...before, head: 2 }, landing, { isEdit: true });
  expect(branchTo(after.turns, after.head)).toMatchObject([
    { id: 0 },
    { id: 1 },
    { id: 4, call: { turn: 1, index: 0 }, text: expect.stringContaining("hail") },
  ]);
  expect(after.tools).toEqual(before.tools);
  expect(await bodyOf(after)).toEqual(JSON.parse(text));
});

test("a turn that follows an edit says that it has not seen it", async () => {
  const before = await finishedExample();
  const text = requestText(before.turns, before.turns[3]).replace("weather in Paris", "weather in Rome");
  const after = land(before, landingFrom({ kind: "body", text, wire: "openai-chat", target: {} }), { isEdit: true });
  expect(branchTo(after.turns, after.head)[1]).toMatchObject({ kind: "imported", imported: { carriedOver: true } });
});
