import { execFile } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { parseStrict } from "@/lib/json/source";
import { bundleBin } from "@/scripts/bundle-bin";
import { CALLS_END, callFrame, chatFrame, Provider, TEXT_END } from "../support/provider";
import { corpusPath } from "./corpus";

vi.setConfig({ testTimeout: 300_000, hookTimeout: 120_000 });

const folder = mkdtempSync(join(tmpdir(), "toolfiddle-bfcl-"));
const bin = join(folder, "toolfiddle.mjs");
beforeAll(async () => {
  cpSync(corpusPath("bfcl", "possible_answer"), join(folder, "possible_answer"), { recursive: true });
  await bundleBin(bin);
});
afterAll(() => rmSync(folder, { recursive: true }));

const linesOf = (...path) => readFileSync(corpusPath("bfcl", ...path), "utf8").split("\n");

function casesOf(category) {
  const file = `BFCL_v4_${category}.json`;
  const answers = category === "irrelevance" ? [] : linesOf("possible_answer", file);
  return linesOf(file).map((line, position) => {
    const truth = answers[position] && parseStrict(answers[position]).source.at("ground_truth");
    return { ...JSON.parse(line), file, line, truth: truth?.items.map(({ members }) => members[0]) ?? [] };
  });
}

const CASES = ["simple_python", "multiple", "parallel", "irrelevance"].flatMap(casesOf);

const first = (values) => values.find(({ string }) => string !== "");
const lastOrNone = (values) => (values.some(({ string }) => string === "") ? undefined : values.at(-1));

/** The members of an accepted object, each with one of its values as the file writes it. */
function chosenMembers(object, choose) {
  return object.members.flatMap(([key, values]) => {
    const value = choose(values.type === "array" ? values.items : [values]);
    return value ? [[key, textOf(value, choose)]] : [];
  });
}

function textOf(value, choose) {
  if (value.type === "array") return `[${value.items.map((item) => textOf(item, choose))}]`;
  return value.type === "object" ? objectText(chosenMembers(value, choose)) : value.text;
}

const objectText = (members) => `{${members.map(([key, text]) => `${JSON.stringify(key)}:${text}`)}}`;

function acceptedCalls(one, choose = first) {
  return one.truth.map(([name, parameters]) => ({
    name: name.replaceAll(".", "_"),
    members: chosenMembers(parameters, choose),
    schema: one.function.find((offered) => offered.name === name).parameters,
  }));
}

const keyOf = (messages, tools) =>
  JSON.stringify([
    messages.at(-1).content,
    tools.map(({ description, parameters }) => [description, Object.keys(parameters.properties)]),
  ]);

/** Runs the cases that `callsFor` has calls for, against an endpoint that makes those calls. */
async function score(callsFor, cases = CASES) {
  const planned = cases.map((one) => ({ ...one, calls: callsFor(one) })).filter(({ calls }) => calls);
  expect(planned).not.toEqual([]);
  const byRequest = new Map(planned.map((one) => [keyOf(one.question[0], one.function), one.calls]));
  const files = [...new Set(planned.map(({ file }) => file))];
  for (const file of files) {
    const lines = planned.filter((one) => one.file === file).map(({ line }) => line);
    writeFileSync(join(folder, file), lines.join("\n"));
  }
  const provider = await new Provider().start();
  const reply = (response, { body }) => {
    const { messages, tools } = JSON.parse(body);
    const offered = tools.map((tool) => tool.function);
    const calls = byRequest.get(keyOf(messages, offered));
    const frames = calls.map(({ name, members }, index) => callFrame(index, name, objectText(members)));
    const stream = calls.length > 0 ? frames.join("") + CALLS_END : chatFrame({ content: "No." }) + TEXT_END;
    response.writeHead(200, { "content-type": "text/event-stream" }).end(stream);
  };
  for (const _ of planned) provider.reply(reply);
  const args = [bin, "test", ...files, "--base-url", provider.url, "--model", "oracle", "--json"];
  const { code, report } = await new Promise((resolve) => {
    execFile(process.execPath, args, { cwd: folder, env: {} }, (error, stdout) =>
      resolve({ code: error?.code ?? 0, report: JSON.parse(stdout) }),
    );
  });
  await provider.stop();
  expect(report.error).toBeUndefined();
  expect(report.cases.map(({ id }) => id)).toEqual(planned.map(({ id }) => id));
  return { code, ...report, requests: provider.requests };
}

const failuresOf = ({ cases }) =>
  Object.fromEntries(cases.filter(({ passes }) => passes === 0).map(({ id, reasons }) => [id, reasons[0]]));

test("every case passes with the first accepted value of each parameter", async () => {
  const report = await score(acceptedCalls);
  expect(failuresOf(report)).toEqual({});
  expect(report).toMatchObject({ code: 0, passed: 1040 });
  const tools = report.requests.flatMap(({ body }) => JSON.parse(body).tools);
  expect(tools.filter((tool) => !/^[\w-]{1,64}$/.test(tool.function.name))).toEqual([]);
  expect(JSON.stringify(tools)).not.toMatch(/"type":"(dict|float|tuple|any)"/);
});

test("with the last values, nothing optional and the calls reversed, only answers that break the rules fail", async () => {
  const report = await score((one) => acceptedCalls(one, lastOrNone).reverse());
  expect(failuresOf(report)).toMatchInlineSnapshot(`
    {
      "parallel_88": "Missing parameter: in call 2, \`initial_velocity\` is required.",
      "simple_python_17": "Missing parameter: \`formatted\` is required.",
      "simple_python_200": "Missing parameter: \`fuel_efficiency\` is required.",
    }
  `);
});

const withCall = (change) => (one) => {
  const [call, ...others] = acceptedCalls(one);
  const changed = call && change(call, one);
  return changed && [{ ...call, ...changed }, ...others];
};

/** Rewrites the first value of the first call that is of this type, has no alternative, and that `rewrite` takes. */
const withValue = (type, rewrite) =>
  withCall(({ members, schema }, one) => {
    for (const [position, [key, text]] of members.entries()) {
      const isOnlyValue = one.truth[0][1].at(key).items.length === 1;
      const rewritten = isOnlyValue && schema.properties[key].type === type && rewrite(text, schema.properties[key]);
      if (rewritten) return { members: members.with(position, [key, rewritten]) };
    }
    return undefined;
  });

function reversedList(text) {
  const items = parseStrict(text).source.items.map((item) => item.text);
  return items[0] !== items.at(-1) && `[${items.reverse()}]`;
}

function withoutRequired({ members, schema }) {
  return schema.required.length > 0 && { members: members.filter(([key]) => key !== schema.required[0]) };
}

function withoutAnswered({ members, schema }, one) {
  const isNeeded = ([key]) => !schema.required.includes(key) && lastOrNone(one.truth[0][1].at(key).items);
  return members.some(isNeeded) && { members: members.filter((member) => !isNeeded(member)) };
}

const withStray = withCall(({ members }) => ({ members: [...members, ["stray", "1"]] }));

function withFirstCallTwice(one) {
  const calls = acceptedCalls(one);
  const isDistinct = new Set(calls.map(({ members }) => objectText(members).toLowerCase())).size === calls.length;
  return calls.length > 1 && isDistinct && calls.with(1, calls[0]);
}

const SPOILS = [
  ["a call too few", /^Wrong number of calls/, (one) => one.truth.length > 0 && acceptedCalls(one).slice(1)],
  [
    "a call too many",
    /^Wrong number of calls/,
    (one) => one.truth[0] && [...acceptedCalls(one), acceptedCalls(one)[0]],
  ],
  ["one call in place of another", /^\w[\w ]+: in call [12], /, withFirstCallTwice],
  ["another name", /^Wrong function name/, withCall(({ name }) => ({ name: `${name}_x` }))],
  ["a required parameter left out", /^Missing parameter.*is required/, withCall(withoutRequired)],
  ["a parameter of the answer left out", /^Missing parameter.*the answer does not let/, withCall(withoutAnswered)],
  ["a parameter outside the schema", /^Unexpected parameter.*not in the schema/, withStray],
  [
    "5.0 for an integer",
    /^Wrong type.*is a float/,
    withValue("integer", (text) => /^-?\d+$/.test(text) && `${text}.0`),
  ],
  ["a string for a float", /^Wrong type.*is a string/, withValue("float", (text) => /^-?\d/.test(text) && `"${text}"`)],
  [
    "5.0 in a list of integers",
    /^Wrong type.*an item of/,
    withValue(
      "array",
      (text, { items }) => items.type === "integer" && /^\[\d+,/.test(text) && text.replace(",", ".0,"),
    ),
  ],
  ["another string", /^Wrong value/, withValue("string", (text) => text.startsWith('"') && text.replace(/"$/, '!"'))],
  ["another number", /^Wrong value/, withValue("integer", (text) => /^\d+$/.test(text) && `9${text}`)],
  ["a list in reverse", /^Wrong value/, withValue("array", reversedList)],
  ["another key in an object", /^Wrong value.*`stray`/, withValue("dict", (text) => text.replace(/}$/, ',"stray":1}'))],
  [
    "a call where none fits",
    /^Call in an irrelevance case/,
    (one) => one.truth.length === 0 && [{ name: one.function[0].name.replaceAll(".", "_"), members: [] }],
  ],
];

test.each(SPOILS)("with %s, every case fails for that reason", async (way, reason, callsFor) => {
  const { code, cases } = await score(callsFor);
  console.log(`${way}: ${cases.length} cases`);
  expect(cases.filter(({ passes, reasons }) => passes > 0 || !reason.test(reasons[0]))).toEqual([]);
  expect(code).toBe(1);
});

// Each answer lists all of its schema's parameters, so the schemas get one more.
test("with a parameter outside the answer, every case fails for that reason", async () => {
  const widened = casesOf("multiple").map((one) => {
    for (const { parameters } of one.function) parameters.properties.stray = { type: "integer" };
    return { ...one, line: JSON.stringify({ id: one.id, question: one.question, function: one.function }) };
  });
  const reasons = Object.values(failuresOf(await score(withStray, widened)));
  expect(reasons).toEqual(widened.map(() => "Unexpected parameter: `stray` is not in the answer."));
});

const RESPELLINGS = [
  [
    "strings in another case and punctuation",
    withValue("string", (text) => /^"[\w ]+"$/.test(text) && `"*${text.slice(1, -1).toUpperCase()}, -_/^."`),
  ],
  ["an integer for a float", withValue("float", (text) => /^\d+\.0$/.test(text) && text.slice(0, -2))],
];

test.each(RESPELLINGS)("%s still pass", async (_, callsFor) => {
  const report = await score(callsFor);
  expect(failuresOf(report)).toEqual({});
  expect(report.code).toBe(0);
});
