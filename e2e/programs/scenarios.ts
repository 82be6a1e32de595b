import { exampleSession } from "@/lib/session/create";
import type { Endpoint, Mock, Session, Tool } from "@/lib/session/types";
import type { Script } from "./model-server";

export type Flavour = Pick<Endpoint, "wire" | "provider" | "model">;

export const FLAVOURS: Record<string, Flavour> = {
  "OpenAI Chat": { wire: "openai-chat", provider: "openai", model: "gpt-5.1" },
  "a compatible server": { wire: "openai-chat", provider: "custom", model: "qwen3" },
  "OpenAI Responses": { wire: "openai-responses", provider: "openai", model: "gpt-5.5" },
  Anthropic: { wire: "anthropic", provider: "anthropic", model: "claude-sonnet-4-6" },
  Gemini: { wire: "gemini", provider: "google", model: "gemini-3.8-flash" },
};

export const NASTY =
  // biome-ignore lint/suspicious/noTemplateCurlyInString: it has to stay text
  'a\'b "c" `d` ${e} $(touch f) $HOME !! %s \\ \\n \\u0041 """ \'\'\' */ // # {g} \n\r\n\t\u2028\u2029\u0085\u202e\0 😀 \ud800 __proto__ "\\';

const says = (text: string, isError = false) => ({ text, isError });
export const mock = (kind: Mock["kind"], rest: Partial<Mock>): Mock => ({ kind, ...says(""), ...rest });
export const fixed = (text: string) => mock("fixed", { text });

export function tool(name: string, rest: Partial<Tool>, fields: object = {}): Omit<Tool, "id"> {
  return { definition: JSON.stringify({ name, parameters: { type: "object" }, ...fields }), enabled: true, ...rest };
}

export function sessionWith(tools: Omit<Tool, "id">[], rest: Partial<Session> = {}): Session {
  return { ...exampleSession(), tools: tools.map((one, id) => ({ ...one, id })), ...rest };
}

const rule = (when: unknown, reason: string) => ({ when: JSON.stringify(when), reason });
const when = (condition: unknown, text: string, isError = false) => ({
  when: JSON.stringify(condition),
  ...says(text, isError),
});

const NASTY_SCHEMA = {
  type: "object",
  properties: {
    text: { type: "string", description: NASTY },
    ["__proto__"]: { type: "string" },
    n: { type: "integer" },
    pair: { type: "array", prefixItems: [{ type: "integer" }] },
  },
  required: ["text"],
};

const NASTY_FUNCTION = `// ${NASTY.replace(/[\n\r\u2028\u2029]/g, "")}
function shout(text) { return \`\${text}!\`; }
export default ({ word }, { callNumber }) => {
  if (callNumber === 1) throw new Error("Busy.");
  return { said: [word].map((one) => shout(one)), pattern: /"""\\d/.source };
};`;

/** Every kind of mock and permission, with text that would break careless quoting wherever text can go. */
export function nastySession(): Session {
  const cases = [
    when({ text: NASTY }, NASTY),
    when({ n: { $gt: 5, $lte: 9 } }, "in range"),
    when({ text: { $regex: "(?i)^/HR/" } }, "No access.", true),
    when({ user: { role: { $in: ["admin", null] } }, cursor: { $exists: false } }, '{"admin": true}'),
    when({ tags: { $contains: "urgent" }, pair: [1, true], constructor: { $not: "me" } }, "[1, 2]"),
  ];
  const outputSchema = { type: "object", properties: { city: { type: "string" }, count: { type: "integer" } } };
  const tools = [
    tool(
      "class",
      { mock: mock("cases", { cases, text: "no case" }) },
      { description: NASTY, parameters: NASTY_SCHEMA },
    ),
    tool("__proto__", { mock: fixed("plain") }),
    tool("next", { mock: mock("sequence", { sequence: [says(NASTY, true), says("second")], delayMs: 1 }) }),
    tool("2 fast-and.loose", { mock: fixed(JSON.stringify({ [NASTY]: NASTY, ["__proto__"]: { a: 1 } })) }),
    tool("2_fast_and_loose", { mock: fixed('{"id": 9007199254740993}') }),
    tool("lookup", { mock: mock("schema", { seed: 3 }) }, { outputSchema }),
    tool("def", { mock: mock("function", { code: NASTY_FUNCTION }) }),
    tool("add", { mock: mock("function", { code: "({ a, b }) => ({ sum: a + b });" }) }),
    tool("drop", { mock: fixed("ran"), permission: { mode: "deny", reason: NASTY, rules: [] } }),
    tool("wipe", { mock: fixed("ran"), permission: { mode: "ask", reason: "", rules: [] } }),
    tool("pay", {
      mock: fixed("paid"),
      permission: { mode: "allow", reason: "", rules: [rule({ amount: { $gt: 100 } }, "Too much.")] },
    }),
    tool(NASTY, { mcp: { server: NASTY, tool: NASTY } }),
  ];
  return sessionWith(tools, { title: NASTY, system: NASTY, drafts: { message: NASTY, results: [] } });
}

const call = (name: string, args: object = {}): Script[number][number] => [name, JSON.stringify(args)];

export const NASTY_SCRIPT: Script = [
  [
    call("class", { text: "x", n: 9 }),
    call("class", { text: "/hr/pay" }),
    call("class", { text: "x", user: { role: "admin" } }),
    call("class", { text: "x", user: { role: "admin" }, cursor: null }),
    call("class", { text: "x", user: {} }),
    call("class", { text: "x", tags: ["urgent"], pair: [1, true] }),
    call("class", { text: 5 }),
    call("class", { text: "x", pair: ["one"] }),
    call("next"),
    call("def", { word: "hi" }),
    call("missing"),
  ],
  [
    call("next"),
    call("def", { word: "hi" }),
    call("add", { a: 1, b: 2 }),
    call("2 fast-and.loose"),
    call("2_fast_and_loose"),
    call("lookup", { city: "Oslo" }),
    call("drop"),
    call("wipe"),
    call("pay", { amount: 100 }),
    call("pay", { amount: 101 }),
    call("pay", { amount: "500" }),
  ],
];

/** A tool for each condition, which is its deny rule, and a call of each tool with each value. */
export function conditionTrials(): { tools: Omit<Tool, "id">[]; script: Script } {
  const wanted = [
    ...[
      "a",
      1,
      true,
      null,
      [1, "a"],
      {},
      { b: 1 },
      { b: null },
      { b: { $exists: true } },
      { toString: { $exists: true } },
    ],
    ...[{ $gte: 1, $lt: 2 }, { $in: ["a", 2, { b: 1 }] }, { $in: [] }, { $not: "a" }, { $not: { $regex: "^a$" } }],
    ...[{ $eq: { b: 1 } }, { $eq: null }, { $contains: { $gt: 0 } }, { $contains: { b: 1 } }, { $exists: false }],
  ];
  const values = [
    undefined,
    null,
    "a",
    "A",
    0,
    1,
    2,
    true,
    [],
    [1, "a"],
    [{ b: 1 }],
    {},
    { b: 1 },
    { b: "1" },
    { b: null, c: 1 },
  ];
  const tools = wanted.map((a, position) =>
    tool(`t${position}`, {
      mock: fixed("ran"),
      permission: { mode: "allow", reason: "", rules: [rule({ a }, "No.")] },
    }),
  );
  return { tools, script: [tools.flatMap((_, position) => values.map((a) => call(`t${position}`, { a })))] };
}
