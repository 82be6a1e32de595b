import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { asObject, asString, tryParse } from "@/lib/json/value";
import type { WireId } from "@/lib/session/types";
import { readResponse } from "@/lib/wire/reader";
import { corpusPath } from "./corpus";

/** A real request, and the input tokens that its provider reported for it, cached ones included. */
export interface UsageSample {
  /** Requests of one conversation share their tools, so they are held out together. */
  conversation: string;
  wire: WireId;
  model: string;
  body: string;
  reported: number;
}

interface Recorded {
  wire: WireId;
  url: string;
  request: string | null;
  response: string;
  source: string;
}

const readRecording = (name: string): string => readFileSync(corpusPath("recordings", name), "utf8");
const recordings = (): Recorded[] => JSON.parse(readRecording("index.json"));

function sampleOf(conversation: string, wire: WireId, url: string, body: string, response: string): UsageSample[] {
  const reported = readResponse(wire, response).usage?.input;
  const model = asString(asObject(tryParse(body)).model) ?? /models\/([^:]+)/.exec(url)?.[1] ?? "";
  return reported ? [{ conversation, wire, model, body, reported }] : [];
}

export function recordedSamples(): UsageSample[] {
  return recordings().flatMap(({ wire, url, request, response }) =>
    request
      ? sampleOf(request.replace(/-\d+\..*/, ""), wire, url, readRecording(request), readRecording(response))
      : [],
  );
}

const WIRE_BY_URL: [RegExp, WireId][] = [
  [/\/chat\/completions(\?|$)/, "openai-chat"],
  [/\/responses(\?|$)/, "openai-responses"],
  [/\/v1\/messages(\?|$)/, "anthropic"],
  [/:(stream)?generateContent/i, "gemini"],
];
/** Larger ones hold media. */
const LARGEST_CASSETTE = 200_000;

/**
 * The cassettes in a checkout of pydantic/pydantic-ai that are not among the recordings. A hash of the path puts each
 * in one of two halves: one that the constants were tuned on, and one that was kept to measure them.
 */
export function cassetteSamples(checkout: string, half: "tuning" | "held-out"): UsageSample[] {
  const sources = recordings().map(({ source }) => source);
  const halfOf = (path: string): string =>
    createHash("sha1").update(path).digest().readUInt8() % 2 ? "held-out" : "tuning";
  return readdirSync(join(checkout, "tests"), { recursive: true, encoding: "utf8" })
    .filter((path) => /cassettes.*\.yaml$/.test(path) && halfOf(path) === half)
    .filter((path) => !sources.some((source) => source.includes(path)))
    .flatMap((path) => samplesInCassette(path, readFileSync(join(checkout, "tests", path))));
}

function samplesInCassette(path: string, bytes: Buffer): UsageSample[] {
  if (bytes.length >= LARGEST_CASSETTE) return [];
  const { interactions = [] } = parse(bytes.toString(), { logLevel: "silent", maxAliasCount: -1 }) ?? {};
  const samples: UsageSample[] = [];
  for (const { request, response } of interactions) {
    const wire = WIRE_BY_URL.find(([pattern]) => pattern.test(request?.uri))?.[1];
    if (!wire || !request.parsed_body) continue;
    const answer = asString(response.body?.string) ?? JSON.stringify(response.parsed_body ?? "");
    samples.push(...sampleOf(path, wire, request.uri, JSON.stringify(request.parsed_body), answer));
  }
  return samples;
}
