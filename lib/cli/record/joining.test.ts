import { expect, test } from "vitest";
import { sourceOf } from "@/lib/import/branch-source";
import { readImport } from "@/lib/import/read-import";
import { conversationEnds } from "@/lib/import/recording/conversations";
import { review } from "@/lib/import/review";
import { MASK } from "@/lib/session/secrets";
import { branchTo } from "@/lib/session/tree";
import { inTurn, post, recording, user, whole } from "./recording.testing";

const call = (id) => ({ id, type: "function", function: { name: "find", arguments: '{"n": 1}' } });
const kindsTo = (turns, end) =>
  branchTo(turns, end.id)
    .map(({ kind }) => kind)
    .join();

const asked = [user("Find one")];
const answered = (id) => [
  ...asked,
  {
    role: "assistant",
    content: null,
    refusal: null,
    tool_calls: [{ ...call(id), function: { name: "find", arguments: '{"n":1}' } }],
  },
  { role: "tool", tool_call_id: id, content: "Found" },
];

test("runs that start alike, and even get the same answers, stay apart", async () => {
  const calling = (id) => whole({ tool_calls: [call(id)] });
  const { base, session } = await recording(
    inTurn(calling("a"), calling("b"), calling("a"), ...Array(3).fill(whole({ content: "Done" }))),
  );
  for (const messages of [asked, asked, asked, answered("b"), answered("a"), answered("a")])
    await (await post(base, { messages })).text();
  const { turns } = session();
  expect(conversationEnds(turns).map((end) => kindsTo(turns, end))).toEqual(Array(3).fill("user,model,result,model"));
  expect(turns.filter(({ kind }) => kind === "result").map((result) => result.call.turn)).toEqual([2, 3, 1]);
});

test("a response that the provider stores is continued by its id", async () => {
  const output = [{ type: "function_call", call_id: "c", name: "find", arguments: "{}" }];
  const { base, session } = await recording(inTurn(JSON.stringify({ id: "r1", output }), '{"id":"r2","output":[]}'));
  await (await post(base, { input: "Find one" }, {}, "/responses")).text();
  await (
    await post(
      base,
      { previous_response_id: "r1", input: [{ type: "function_call_output", call_id: "c", output: "Found" }] },
      {},
      "/responses",
    )
  ).text();
  expect(session().turns.map(({ kind, parent }) => `${kind} ${parent}`)).toEqual([
    "user null",
    "model 0",
    "result 1",
    "model 2",
  ]);
});

test("the app's own request is what gets checked", async () => {
  const { base, session } = await recording(inTurn(whole({ tool_calls: [call("a")] }), whole({ content: "Done" })));
  await (await post(base, { messages: asked })).text();
  await (
    await post(base, { messages: answered("a").with(2, { role: "tool", tool_call_id: "b", content: "Found" }) })
  ).text();
  expect(review(sourceOf(session())).findings).toContainEqual(expect.objectContaining({ severity: "error" }));
});

test("the file grows with what is new, and opens when it is cut or saved with CRLF", async () => {
  const { base, file } = await recording((response) => response.end(whole({ content: "Ok" })));
  const messages = [];
  for (let turn = 0; turn < 40; turn++) {
    messages.push(user(`${turn} ${"x".repeat(10_000)}`));
    await (await post(base, { messages })).text();
    messages.push({ role: "assistant", content: "Ok" });
  }
  expect(file().length).toBeLessThan(40 * 10_000 * 4);
  expect(readImport(`\uFEFF${file().replaceAll("\n", "\r\n")}`)).toEqual(readImport(file()));
  const cut = readImport(file().slice(0, -50));
  expect([cut.session.turns.length, cut.warning]).toEqual([78, expect.stringContaining("breaks off")]);
});

test.each([
  ["?alt=sse", ""],
  ["?alt=sse&key=planted0123", `?key=${MASK}`],
  ["?key=planted0123&alt=sse", `?key=${MASK}`],
])("a Gemini stream with %s opens on the base URL that it went to", async (query, kept) => {
  const { base, session, upstream } = await recording(inTurn('data: {"candidates":[]}\n\n'));
  const contents = [{ role: "user", parts: [{ text: "Find one" }] }];
  await (await post(base, { contents }, {}, `/models/small:streamGenerateContent${query}`)).text();
  expect(session().connection).toMatchObject({ baseUrl: `${upstream.origin}/v1${kept}`, model: "small" });
});
