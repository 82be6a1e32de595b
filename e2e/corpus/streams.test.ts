import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parseStrict } from "@/lib/json/source";
import { compareWithSdk } from "@/lib/models/sdk-reading/compare";
import { readWithSdk } from "@/lib/models/sdk-reading/read-with-sdk";
import { placeOfError } from "@/lib/rules/provider/place-of-error";
import { checkResponse } from "@/lib/rules/stream/check-response";
import { splitFrames } from "@/lib/wire/frames";
import { readResponse } from "@/lib/wire/reader";
import { callsOf } from "@/lib/wire/reading";
import { readTranscript } from "@/lib/wire/transcript/transcript";
import { corpusPath } from "./corpus";

const recorded = (file) => readFileSync(corpusPath("recordings", file), "utf8");
const recordings = JSON.parse(recorded("index.json")).map((entry) => {
  const body = recorded(entry.response);
  return { ...entry, body, reading: readResponse(entry.wire, body) };
});
const accepted = recordings.filter(({ reading }) => !reading.error);
const streams = accepted.filter(({ body }) => splitFrames(body).length > 1);
const refused = recordings.filter(({ request, reading }) => request && reading.error);

const check = (wire, body, status) =>
  checkResponse({ wire, status, reading: readResponse(wire, body), frameCount: splitFrames(body).length });
const errorsIn = (findings) => findings.filter(({ severity }) => severity === "error").map(({ rule }) => rule);

test.each(recordings)("$response has no error but the provider's own", ({ wire, body, status, reading }) => {
  expect(errorsIn(check(wire, body, status))).toEqual(reading.error ? ["provider/error"] : []);
});

test.each(streams)("$response, cut before its finish reason, has one finding", ({ wire, body, status, reading }) => {
  const { length } = splitFrames(body).slice(0, reading.finishFrame).join("");
  for (let end = 1; end <= length; end += Math.ceil(length / 50)) {
    expect(check(wire, body.slice(0, end), status).map(({ rule }) => rule)).toEqual(["stream/no-ending"]);
  }
});

test.each(refused)("the error in $response is placed at what it quotes, or nowhere", ({ wire, request, reading }) => {
  const { source } = parseStrict(recorded(request));
  const path = placeOfError(reading.error, readTranscript(wire, source));
  const named = /\b(rs_\w+|call-\w+)|for tool (\w+)/.exec(reading.error.message);
  if (named) expect([path.length, source.at(...path).text]).toEqual([2, expect.stringContaining(named[1] ?? named[2])]);
  else expect(path).toBeUndefined();
});

test.each(accepted)("the AI SDK finds the same in $response", async ({ wire, body, status, reading }) => {
  const tools = callsOf(reading).map(({ name }) => ({ name }));
  const theirs = await readWithSdk({ connection: { kind: "simulated", wire }, status, body, tools });
  const marked = compareWithSdk(reading, theirs).filter(({ difference }) => difference);
  const isKnown = ({ label, wire: ours, sdk }) =>
    (label.endsWith(" id") && !ours) ||
    (label === "Finish reason" && sdk === "tool-calls") ||
    // The SDK's Responses provider reads summaries of reasoning only.
    (label === "Reasoning" && body.includes("response.reasoning_text.delta"));
  expect(marked.filter((row) => !isKnown(row))).toEqual([]);
});
