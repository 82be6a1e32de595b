import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { SERVED_FORMATS } from "@/lib/models/simulated/formats";
import { CHECKS } from "@/lib/rules/checks";
import { readResponse } from "@/lib/wire/reader";
import { callsOf } from "@/lib/wire/reading";
import { readDefinition } from "@/lib/wire/tool-definition";
import { readCases } from "./bfcl-cases";
import { corpusPath } from "./corpus";

/** An answer lists the accepted values of each key, where "" means that it may be left out. */
function firstAccepted(value) {
  if (Array.isArray(value)) return value.map(firstAccepted);
  if (typeof value !== "object" || value === null) return value;
  const chosen = Object.entries(value).map(([key, accepted]) => [key, [accepted].flat()[0]]);
  return Object.fromEntries(chosen.filter(([, one]) => one !== "").map(([key, one]) => [key, firstAccepted(one)]));
}

function acceptedCalls(category) {
  const file = `BFCL_v4_${category}.json`;
  const answers = new Map(readCases("possible_answer", file).map(({ id, ground_truth }) => [id, ground_truth]));
  return readCases(file).flatMap(({ id, question, function: tools }) =>
    answers.get(id).map((answer) => {
      const [[name, accepted]] = Object.entries(answer);
      const { description, parameters } = tools.find((tool) => tool.name === name);
      const argumentsText = JSON.stringify(firstAccepted(accepted));
      const text = question
        .flat()
        .map(({ content }) => content)
        .join("\n");
      return { text, call: { kind: "call", name, argumentsText, description, parameters: JSON.stringify(parameters) } };
    }),
  );
}

const hintsOn = (text, call) => CHECKS.conversation([{ kind: "user", text }, call]);

function report(label, count, total) {
  console.log(`${label}: ${count} of ${total} (${((100 * count) / total).toFixed(1)}%)`);
  return count / total;
}

test.each(["simple_python", "multiple", "parallel"])("accepted BFCL calls seldom raise the hint: %s", (category) => {
  const cases = acceptedCalls(category);
  const hinted = cases.filter(({ text, call }) => hintsOn(text, call).length > 0);
  expect(report(`${category}, accepted calls with a hint`, hinted.length, cases.length)).toBeLessThan(0.08);

  const unasked = cases.filter(({ call }) => hintsOn("Please go ahead.", call).length > 0);
  expect(report(`${category}, with the question withheld`, unasked.length, cases.length)).toBeGreaterThan(0.8);
});

test("a valid payload is suggested for BFCL's schemas", () => {
  const schemas = new Set(acceptedCalls("simple_python").map(({ call }) => call.parameters));
  const valid = [...schemas].filter((schema) => CHECKS.suggestRows(schema)[0].expected === "accepted");
  expect(report("schemas with a valid sample", valid.length, schemas.size)).toBeGreaterThan(0.99);
});

function recordedExchanges() {
  const read = (file) => readFileSync(corpusPath("recordings", file), "utf8");
  return JSON.parse(read("index.json"))
    .filter(({ request, status }) => request && status === 200)
    .map(({ wire, url, request, response }) => ({
      response,
      view: SERVED_FORMATS[wire].read(JSON.parse(read(request)), new URL(url ?? "/", "https://recorded.invalid")),
      calls: callsOf(readResponse(wire, read(response))),
    }));
}

test("recorded calls raise no false finding", () => {
  let total = 0;
  const raised = [];
  for (const { response, view, calls } of recordedExchanges()) {
    for (const call of calls) {
      total++;
      const offered = view.tools.find(({ name }) => name === call.name);
      const tool = offered && { parameters: jsonSchemaOf(offered) };
      const { findings } = CHECKS.call({
        call,
        tool,
        offeredNames: view.tools.map(({ name }) => name),
        coerces: false,
      });
      raised.push(...findings.map(({ rule, message }) => `${response}: ${rule} ${message} ${call.argumentsText}`));
    }
  }
  report("recorded calls with a finding", raised.length, total);
  expect(raised).toEqual([]);
});

/** Gemini's dialect is turned into JSON Schema, as it is for any tool. */
const jsonSchemaOf = ({ name, schema }) =>
  readDefinition(JSON.stringify({ name, parameters: schema })).definition.parameters;

test("recorded conversations hold no loop, and seldom raise the hint", () => {
  let total = 0;
  const findings = [];
  for (const { view, calls } of recordedExchanges()) {
    const items = [{ kind: "user", text: view.system }];
    for (const item of [...view.history, ...calls]) {
      const tool = view.tools.find(({ name }) => name === item.name);
      const call = items.findLastIndex(({ kind, id }) => kind === "call" && id === item.id);
      items.push({ ...item, call, description: tool?.description, parameters: tool && jsonSchemaOf(tool) });
    }
    total += calls.length;
    findings.push(...CHECKS.conversation(items).filter(({ item }) => item >= items.length - calls.length));
  }
  expect(findings.filter(({ severity }) => severity !== "hint")).toEqual([]);
  expect(report("hints for recorded calls", findings.length, total)).toBeLessThan(0.1);
});
