import * as v from "valibot";
import { BASE64, FAULT_IDS, FORMAT_VERSION, IMAGE_TYPES, MOCK_KINDS, REASONING_LEVELS, WIRE_IDS } from "./constants";
import { MAX_TOOLS, TOO_MANY_TOOLS } from "./limits";

// The session as it is held in memory, stored and shared. docs/session-format.md explains each field.

const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const headers = v.array(v.strictTuple([v.string(), v.string()]));
const wire = v.picklist(WIRE_IDS);
const image = v.strictObject({
  mediaType: v.picklist(IMAGE_TYPES),
  data: v.pipe(v.string(), v.regex(BASE64, "Expected base64")),
});
const resultContent = { text: v.string(), isError: v.boolean(), images: v.optional(v.array(image)) };

/** `kind` is the one in use. What was written for the others stays, so trying another kind loses nothing. */
const mock = v.strictObject({
  kind: v.picklist(MOCK_KINDS),
  /** The fixed value, which also answers a call that no case matches. */
  ...resultContent,
  /** `when` is a condition on the arguments, as typed. */
  cases: v.optional(v.array(v.strictObject({ when: v.string(), ...resultContent }))),
  sequence: v.optional(v.array(v.strictObject(resultContent))),
  seed: v.optional(count),
  code: v.optional(v.string()),
  delayMs: v.optional(count),
});

const permission = v.strictObject({
  mode: v.picklist(["allow", "ask", "deny"]),
  /** What the model is told when the whole tool is denied. */
  reason: v.string(),
  /** Calls whose arguments meet `when` are denied, whatever the mode. */
  rules: v.array(v.strictObject({ when: v.string(), reason: v.string() })),
});

const contractRow = v.strictObject({
  payload: v.string(),
  /** `by-policy`: rejected when validation is strict, and accepted when it coerces. */
  expected: v.picklist(["accepted", "rejected", "by-policy"]),
});

/** The label of an MCP server, and that server's own name for a tool. */
const mcpOrigin = { server: v.string(), tool: v.string() };

const mcpMessage = v.strictObject({
  /** The last three are what a stdio server's process wrote beside JSON-RPC, and how it ended. */
  from: v.picklist(["client", "server", "stdout", "stderr", "exit"]),
  atMs: count,
  text: v.string(),
});

const tool = v.strictObject({
  id: count,
  /** As typed, in any of the shapes that are read, and possibly broken. */
  definition: v.string(),
  enabled: v.boolean(),
  mock: v.optional(mock),
  permission: v.optional(permission),
  contract: v.optional(v.array(contractRow)),
  mcp: v.optional(v.strictObject(mcpOrigin)),
});

const connection = v.variant("kind", [
  v.strictObject({ kind: v.literal("simulated"), wire, fault: v.optional(v.picklist(FAULT_IDS)) }),
  v.strictObject({
    kind: v.literal("endpoint"),
    wire,
    provider: v.string(),
    /** Credentials in it are masked. */
    baseUrl: v.string(),
    model: v.string(),
    /** The values count as keys, so they are not part of a session. */
    headerNames: v.array(v.string()),
  }),
  /** A model that runs in the page. `model` is only its name: nothing is fetched or loaded by it. */
  v.strictObject({ kind: v.literal("browser"), wire: v.literal("openai-chat"), model: v.string() }),
]);

const settings = v.strictObject({
  stream: v.boolean(),
  toolChoice: v.optional(v.union([v.picklist(["auto", "none", "required"]), v.strictObject({ name: v.string() })])),
  parallelCalls: v.optional(v.boolean()),
  maxTokens: v.optional(count),
  temperature: v.optional(v.pipe(v.number(), v.finite())),
  reasoning: v.optional(v.picklist(REASONING_LEVELS)),
  /** Unset, only a model in the page is asked for its tokens' probabilities. */
  logprobs: v.optional(v.boolean()),
  /** JSON text, as typed. */
  extraBody: v.optional(v.string()),
  runLimit: v.optional(count),
  /** Unset, validation is strict. */
  validation: v.optional(v.literal("coercing")),
  /** Unset, Run pauses on an invalid call. */
  onInvalid: v.optional(v.literal("send-error")),
  /** Unset, calls go through the provider's tools API. The rest are unset until they are edited. */
  calling: v.optional(v.picklist(["prompted", "structured"])),
  callOpener: v.optional(v.string()),
  callCloser: v.optional(v.string()),
  promptedPrompt: v.optional(v.string()),
  structuredPrompt: v.optional(v.string()),
});

const textDelta = v.strictObject({
  /** The earlier model turn whose request the ranges copy from. */
  base: v.nullable(count),
  /** New text, or `[start, length]` in the base. */
  pieces: v.array(v.union([v.string(), v.strictTuple([count, count])])),
});

const request = v.strictObject({
  url: v.string(),
  headers,
  body: textDelta,
  /** What was added, changed or left out on the way from the session to this request. */
  changes: v.array(v.string()),
  relayed: v.boolean(),
});

const response = v.strictObject({
  status: count,
  headers,
  body: v.string(),
  /** For each frame of the body, the milliseconds from the start of the request to its arrival. */
  frameTimes: v.custom<number[]>((times) => Array.isArray(times) && times.every(isCount), "Expected whole numbers"),
  /** The body is the assembled response, because the frames were left out when it was shared. */
  framesRemoved: v.optional(v.literal(true)),
  /** A key or other secret was masked in the body. */
  masked: v.optional(v.literal(true)),
});

const ending = v.strictObject({
  kind: v.picklist(["complete", "stopped", "interrupted", "unreachable", "blocked", "dropped", "too-large"]),
  /** The browser's or the relay's own words. */
  detail: v.optional(v.string()),
});

const exchange = v.strictObject({
  startedAt: count,
  durationMs: count,
  request,
  response: v.optional(response),
  ending,
  /** It was pasted, so its times are unknown, and so is a status of 0. */
  imported: v.optional(v.literal(true)),
  /** The user's own app made it, through `toolfiddle record`. */
  recorded: v.optional(v.literal(true)),
});

/** `system` and `tools` are positions in the session's `texts`. */
const turnSetup = v.strictObject({ connection, settings, system: count, tools: v.array(count) });

/** Wire ids can be absent or repeated, so a call is known by its turn and its position among that turn's calls. */
const callKey = v.strictObject({ turn: count, index: count });

/** `id` is the turn's position in `turns`. */
const place = { id: count, parent: v.nullable(count) };

/** The model's part, as a person wrote it. */
const writing = {
  text: v.string(),
  calls: v.array(v.strictObject({ id: v.optional(v.string()), name: v.string(), argumentsText: v.string() })),
};

/** The items of an imported history, which go back as they are. One item can be several turns. */
const imported = v.strictObject({
  wire,
  /** JSON text. Empty on all but the first of the turns that they cover. */
  items: v.array(v.string()),
  covers: count,
  /** It was recorded before a fix or an edit of something earlier, and is no reaction to that. */
  carriedOver: v.optional(v.literal(true)),
  /** A fix or an edit wrote or changed them. */
  edited: v.optional(v.literal(true)),
});

const turn = v.variant("kind", [
  v.strictObject({
    ...place,
    kind: v.literal("user"),
    text: v.string(),
    images: v.optional(v.array(image)),
    /** The types of an imported message's parts that are neither text nor such images. */
    otherParts: v.optional(v.array(v.string())),
    imported: v.optional(imported),
    /** What an imported item is, if not a user's message: `system`, `orphan` for a result with no call, or its type. */
    role: v.optional(v.string()),
  }),
  /** With no `tools`, it is not known which were offered. */
  v.strictObject({ ...place, kind: v.literal("imported"), setup: v.pick(turnSetup, ["tools"]), imported }),
  v.strictObject({ ...place, kind: v.literal("model"), setup: turnSetup, exchange }),
  v.strictObject({ ...place, kind: v.literal("written"), setup: v.pick(turnSetup, ["tools"]), ...writing }),
  v.strictObject({
    ...place,
    kind: v.literal("result"),
    call: callKey,
    source: v.picklist(["hand-written", "mock", "denial", "validation", "imported", "mcp"]),
    imported: v.optional(imported),
    mcp: v.optional(v.strictObject({ ...mcpOrigin, messages: v.array(mcpMessage) })),
    /** Which part of the mock, or of an MCP response, answered. */
    how: v.optional(v.string()),
    ...resultContent,
    /** The policy and the decision that the call was answered under. Unset, they were strict and allowed. */
    coerced: v.optional(v.literal(true)),
    permission: v.optional(v.picklist(["approved", "denied", "undecided"])),
  }),
]);

/** What was pasted, without its credentials. `exchange` is the one in it that became the branch up to `leaf`. */
const paste = v.strictObject({
  text: v.string(),
  exchange: count,
  /** The request was fixed or sent again, so the response in the text is not this branch's. */
  withoutResponse: v.optional(v.literal(true)),
  leaf: v.nullable(count),
  setup: turnSetup,
});

/** One request that is repeated. Of those on one `turn`, the first is the baseline and the others are its variants. */
const series = v.strictObject({ id: count, turn: count, setup: turnSetup, request });

const run = v.strictObject({
  /** The `id` of its series, which has the request. */
  series: count,
  exchange: v.pick(exchange, ["startedAt", "durationMs", "response", "ending"]),
  /** How often it was told to wait before this response. */
  retries: v.optional(count),
  /** The turn that it has been opened as. */
  openedAs: v.optional(count),
});

const expectedCall = v.strictObject({
  name: v.string(),
  /** `value` is JSON text, as typed: a list for `one-of`. It stays while the kind has no use for it. */
  arguments: v.array(
    v.strictObject({ name: v.string(), kind: v.picklist(["exact", "one-of", "present", "valid"]), value: v.string() }),
  ),
  /** Unset, an argument that is not listed is a wrong value. */
  allowsOthers: v.optional(v.literal(true)),
});

/** What the model is expected to do when it is asked after the turn `after`, with the present set-up. */
const test = v.strictObject({
  name: v.string(),
  after: count,
  /** In any order. */
  calls: v.array(expectedCall),
  /** The rest of the loop runs on mocks, and has to end in an answer with each of these texts. */
  outcome: v.optional(v.strictObject({ contains: v.array(v.string()) })),
});

const price = v.optional(v.pipe(v.number(), v.finite(), v.minValue(0)));

/** What the user entered about a model. Prices are US dollars per million tokens. */
const modelFacts = v.strictObject({
  model: v.string(),
  contextWindow: v.optional(count),
  inputPrice: price,
  cachedPrice: price,
  outputPrice: price,
});

export const sessionSchema = v.strictObject({
  format: v.literal("toolfiddle"),
  version: v.literal(FORMAT_VERSION),
  title: v.string(),
  connection,
  settings,
  system: v.string(),
  tools: v.pipe(v.array(tool), v.maxLength(MAX_TOOLS, TOO_MANY_TOOLS)),
  texts: v.array(v.string()),
  turns: v.array(turn),
  head: v.nullable(count),
  pastes: v.optional(v.array(paste)),
  /** An imported or edited request without its conversation. Later requests in its format keep its fields. */
  baseRequest: v.optional(v.strictObject({ wire, body: v.string() })),
  modelFacts: v.optional(v.array(modelFacts)),
  notes: v.optional(v.array(v.strictObject({ turn: count, text: v.string() }))),
  series: v.optional(v.array(series)),
  runs: v.optional(v.array(run)),
  tests: v.optional(v.array(test)),
  /** The turn that a link or file opens on. */
  opensOn: v.optional(count),
  drafts: v.strictObject({
    message: v.string(),
    results: v.array(v.strictObject({ call: callKey, ...resultContent })),
    /** Open edits of messages and results. */
    edits: v.optional(v.array(v.strictObject({ turn: count, ...resultContent }))),
    /** Model turns being written: after `parent`, and perhaps as an edit of the turn `edits`. */
    writings: v.optional(v.array(v.strictObject({ parent: v.nullable(count), edits: v.optional(count), ...writing }))),
    /** A request body being edited, to be sent after the turn `parent`. */
    body: v.optional(v.strictObject({ parent: v.nullable(count), wire, text: v.string() })),
    /** On calls that still wait. `reason` is a denial being typed. */
    decisions: v.optional(
      v.array(v.strictObject({ call: callKey, isApproved: v.boolean(), reason: v.optional(v.string()) })),
    ),
  }),
});

// A long stream has hundreds of thousands of times, too many for a pipeline each.
function isCount(value: unknown): boolean {
  return Number.isSafeInteger(value) && (value as number) >= 0;
}
