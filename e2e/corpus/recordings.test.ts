import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { seededRandom } from "@/lib/session/link/sessions.testing";
import { FrameSplitter } from "@/lib/wire/frames";
import { ResponseReader, readResponse } from "@/lib/wire/reader";
import { callsOf } from "@/lib/wire/reading";
import { corpusPath } from "./corpus";

const recordings = JSON.parse(readFileSync(corpusPath("recordings/index.json"), "utf8"));

function readInChunks(wire, bytes, nextLength) {
  const decoder = new TextDecoder();
  const splitter = new FrameSplitter();
  const frames = [];
  for (let at = 0; at < bytes.length;) {
    const chunk = bytes.subarray(at, at + nextLength());
    at += chunk.length;
    frames.push(...splitter.push(decoder.decode(chunk, { stream: true })));
  }
  frames.push(...splitter.end());
  const reader = new ResponseReader(wire);
  for (const frame of frames) reader.add(frame);
  return { reading: reader.reading(), text: frames.join("") };
}

const parsedCalls = (reading) =>
  callsOf(reading).map(({ name, argumentsText }) => ({ name, arguments: JSON.parse(argumentsText || "{}") }));

describe.each(recordings)("$response", ({ wire, response, calls, status }) => {
  const bytes = readFileSync(corpusPath("recordings", response));
  const text = bytes.toString();
  const whole = readResponse(wire, text);

  test("gives the listed calls, and the provider's error where there is one", () => {
    expect(parsedCalls(whole)).toEqual(calls);
    expect(whole.unreadFrames).toEqual([]);
    const refused = status !== 200 || /"error":\s*\{/.test(text);
    expect(Boolean(whole.error?.message)).toBe(refused);
    if (!refused) expect(whole).toMatchObject({ ended: true, finishReason: expect.any(String) });
  });

  test("reads the same however the bytes are split", () => {
    // Single bytes cut every UTF-8 character and every CRLF.
    expect(readInChunks(wire, bytes, () => 1)).toEqual({ reading: whole, text });
    for (let seed = 1; seed <= 10; seed++) {
      const random = seededRandom(seed);
      expect(readInChunks(wire, bytes, () => 1 + random(seed * 40))).toEqual({ reading: whole, text });
    }
    const withCrlf = Buffer.from(text.replace(/\r?\n/g, "\r\n"));
    expect(parsedCalls(readInChunks(wire, withCrlf, () => 1).reading)).toEqual(calls);
  });

  test("says the same once assembled", () => {
    const assembled = readResponse(wire, whole.assembled);
    expect(parsedCalls(assembled)).toEqual(calls);
    expect(assembled.parts.filter(({ kind }) => kind !== "call")).toEqual(
      whole.parts.filter(({ kind }) => kind !== "call"),
    );
    expect([assembled.finishReason, assembled.usage]).toEqual([whole.finishReason, whole.usage]);
    expect(assembled.error?.message).toBe(whole.error?.message);
  });
});
