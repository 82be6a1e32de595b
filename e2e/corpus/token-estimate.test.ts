import { expect, test } from "vitest";
import { estimateTranscript } from "@/lib/context/estimate";
import { familyOf } from "@/lib/context/families";
import { sumOf, totalOf } from "@/lib/context/split";
import { countText } from "@/lib/context/tokenizer";
import { parseStrict } from "@/lib/json/source";
import { readTranscript } from "@/lib/wire/transcript/transcript";
import { cassetteSamples, recordedSamples } from "./usage-samples";

// Prints the tables of docs/context.md, and fails if a mean error has grown past the one given there.

const RECORDED_ERRORS = { Claude: 6, DeepSeek: 2, GPT: 31, Gemini: 20, Mistral: 7, Other: 33, "gpt-oss": 12, All: 16 };
const HELD_OUT_ERRORS = { Claude: 14, DeepSeek: 4, GPT: 8, Gemini: 89, Mistral: 13, Other: 87, "gpt-oss": 7, All: 41 };

const mean = (values) => sumOf(values) / values.length;
const errorOf = (estimate, { reported }) => (100 * Math.abs(estimate - reported)) / reported;

function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return mean([sorted[Math.floor(middle)], sorted[Math.ceil(middle)]]);
}

/** Requests of which the provider sees more than their text are left out: no estimate from the text can match them. */
function measurable(samples) {
  return samples.flatMap((sample) => {
    const family = familyOf(sample.wire, sample.model);
    const transcript = readTranscript(sample.wire, parseStrict(sample.body).source);
    const { split, unknowns } = estimateTranscript(transcript, family);
    if (unknowns.some((unknown) => unknown !== "sealed-reasoning")) return [];
    const uncorrected = countText(transcript.body.compact);
    return [{ ...sample, family, hasTools: split.tools > 0, estimate: totalOf(split), uncorrected }];
  });
}

/** The estimate with the family's fixed overhead fitted again, on its other conversations alone. */
function leftOut(sample, samples) {
  const others = samples.filter(
    ({ family, conversation, hasTools }) =>
      hasTools && family === sample.family && conversation !== sample.conversation,
  );
  if (others.length === 0 || !sample.hasTools) return [];
  return [errorOf(sample.estimate + median(others.map(({ reported, estimate }) => reported - estimate)), sample)];
}

function rowOf(samples) {
  const errors = samples.map((sample) => errorOf(sample.estimate, sample));
  const leftOutErrors = samples.flatMap((sample) => leftOut(sample, samples));
  return {
    requests: samples.length,
    uncorrected: Math.round(mean(samples.map((sample) => errorOf(sample.uncorrected, sample)))),
    mean: Math.round(mean(errors)),
    median: Math.round(median(errors)),
    worst: Math.round(Math.max(...errors)),
    leftOut: leftOutErrors.length > 0 ? Math.round(mean(leftOutErrors)) : "-",
  };
}

function expectErrorsWithin(documented, all) {
  const samples = measurable(all);
  const names = [...new Set(samples.map(({ family }) => family.name))].sort();
  const rows = Object.fromEntries(
    names.map((name) => [name, rowOf(samples.filter(({ family }) => family.name === name))]),
  );
  rows.All = rowOf(samples);
  console.log(`Errors in percent. ${all.length - samples.length} of ${all.length} requests are left out.`);
  console.table(rows);
  expect(Object.keys(rows).sort()).toEqual(Object.keys(documented).sort());
  for (const [name, row] of Object.entries(rows)) expect(row.mean, name).toBeLessThanOrEqual(documented[name]);
}

test("the estimate is as close to the recordings' reported usage as documented", () => {
  expectErrorsWithin(RECORDED_ERRORS, recordedSamples());
});

const checkout = process.env.TOOLFIDDLE_PYDANTIC_AI;

test.runIf(checkout)("and to that of requests that it was never tuned on", { timeout: 120_000 }, () => {
  expectErrorsWithin(HELD_OUT_ERRORS, cassetteSamples(checkout, "held-out"));
});
