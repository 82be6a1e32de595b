import * as fc from "fast-check";
import { describe, expect } from "vitest";
import { sendRequest } from "@/lib/models/send";
import { SERVED_FORMATS } from "@/lib/models/simulated/formats";
import { WIRE_IDS } from "@/lib/session/constants";
import { frameContent, splitFrames } from "@/lib/wire/frames";
import { ResponseReader, readResponse } from "@/lib/wire/reader";
import { callsOf } from "@/lib/wire/reading";
import { property } from "./property";
import { awkwardText, damagedText, damagedValue } from "./texts";

const CALLINGS = {
  native: undefined,
  prompted: { kind: "prompted", opener: "<tool_call>", closer: "</tool_call>" },
  structured: { kind: "structured" },
};

const call = fc.record({
  name: fc.constantFrom("find", "__proto__", "雨"),
  argumentsText: awkwardText.map((text) => `{"id":9007199254740993,"__proto__":1.0,"text":${JSON.stringify(text)}}`),
});

function written(calls, way) {
  if (way === "native") return { text: "On it 🌧", calls: calls.map((one, at) => ({ ...one, id: `c${at}` })) };
  const texts = calls.map(({ name, argumentsText }) =>
    way === "prompted"
      ? `On it 🌧 <tool_call>{"name":"${name}","arguments":${argumentsText}}</tool_call>`
      : `{"intent":"${name}","arguments":${argumentsText}}`,
  );
  return { text: texts.join("\n"), calls: [] };
}

function responses(wire, way) {
  const { writer } = SERVED_FORMATS[wire];
  const calls = fc.array(call, { minLength: 1, maxLength: way === "structured" ? 1 : 3 });
  const lineEnd = fc.constantFrom("\n", "\r\n", "\r");
  return fc.tuple(calls, awkwardText, fc.boolean(), lineEnd).map(([calls, reasoning, isStreamed, lineEnd]) => {
    const usage = { input: 9, output: 5, reasoning: 1 };
    const reply = { id: "1", model: "m", reasoning, signature: "s", usage, ...written(calls, way) };
    const body = isStreamed ? writer.frames(reply, { wantsUsageFrame: true }).join("") : writer.body(reply);
    return { calls, body: body.replace(/\r?\n/g, lineEnd) };
  });
}

/** What the product's own `send` makes of a body that arrives in chunks of these sizes, over and over. */
async function received(wire, calling, bytes, sizes) {
  const chunks = [];
  for (let at = 0; at < bytes.length; at += chunks.at(-1).length) {
    chunks.push(bytes.subarray(at, at + sizes[chunks.length % sizes.length]));
  }
  const reports = [];
  const outgoing = { wire, calling, route: "browser", url: "https://model.invalid/", headers: [], secrets: [] };
  await sendRequest(outgoing, "{}", {
    signal: new AbortController().signal,
    inBrowser: async () => new Response(ReadableStream.from(chunks)),
    onProgress: (report) => reports.push(report),
  });
  return {
    text: reports.map(({ text }) => text).join(""),
    frames: reports.flatMap(({ frameTimes }) => frameTimes).length,
    reading: reports.at(-1).reading,
  };
}

/** Its frames stay frames, and their data stays JSON. */
function withDamagedData(body) {
  const contents = splitFrames(body).map(frameContent);
  const data = contents.filter(({ data }) => data?.startsWith("{")).map(({ data }) => JSON.parse(data));
  return damagedValue(data).map((values) =>
    contents[0].isEvent
      ? values.map((value) => `data: ${JSON.stringify(value)}\n\n`).join("")
      : JSON.stringify(values[0] ?? null),
  );
}

const chunkSizes = fc.array(fc.oneof(fc.integer({ min: 1, max: 4 }), fc.integer({ min: 1, max: 400 })), {
  minLength: 1,
});

describe.each(WIRE_IDS.flatMap((wire) => Object.keys(CALLINGS).map((way) => [wire, way])))("%s, %s", (wire, way) => {
  const calling = CALLINGS[way];
  const sound = responses(wire, way);
  const damaged = sound.chain(({ body }) => fc.oneof(damagedText(body), withDamagedData(body)));

  property(
    "has its calls however the bytes are split",
    20,
    fc.tuple(sound, chunkSizes),
    async ([{ body, calls }, sizes]) => {
      const { text, reading } = await received(wire, calling, Buffer.from(body), sizes);
      expect(text).toBe(body);
      expect(callsOf(reading)).toMatchObject(calls);
      expect(reading).toEqual(readResponse(wire, body, calling));
    },
  );

  property(
    "reads a damaged body alike however it is split",
    30,
    fc.tuple(damaged, chunkSizes, fc.nat()),
    async ([body, sizes, cut]) => {
      // Losing a byte can leave part of a character.
      const bytes = Buffer.from(body).filter((_, at, { length }) => at !== cut % (2 * length));
      expect(await received(wire, calling, bytes, sizes)).toEqual(await received(wire, calling, bytes, [Infinity]));
    },
  );

  property("never throws, and ends alike whether or not it is watched", 60, damaged, (body) => {
    const reader = new ResponseReader(wire, calling);
    for (const frame of splitFrames(body)) {
      reader.add(frame);
      reader.reading();
      reader.traces();
    }
    expect(reader.reading(true)).toEqual(readResponse(wire, body, calling));
    expect(JSON.parse(reader.reading(true).assembled)).toBeTypeOf("object");
    expect({}.polluted).toBeUndefined();
  });
});
