import { expect, test } from "vitest";
import { valueAtPath } from "@/lib/json/place";
import { spanWithin } from "@/lib/json/span";
import { finishedExample } from "@/lib/loop/testing";
import { WIRE_IDS } from "@/lib/session/constants";
import { markInFrame } from "./frame-mark";
import { searchFrames } from "./frame-search";
import { splitFrames } from "./frames";
import { readResponse } from "./reader";
import { Replay } from "./replay";
import { requestNews } from "./request-news";
import { piecesOf } from "./trace";

async function exampleFrames(wire) {
  return splitFrames((await finishedExample(wire)).turns[1].exchange.response.body);
}

function traced(wire, frames) {
  const replay = new Replay(wire, frames);
  const { parts } = replay.approach(Infinity, Infinity).reading;
  return { parts, traces: replay.traces() };
}

test.each(WIRE_IDS)(
  "%s: a moment is what reading that many frames gives, in whatever order it is asked",
  async (wire) => {
    const frames = await exampleFrames(wire);
    const replay = new Replay(wire, frames);
    for (const count of [frames.length, 0, 1, 1, ...[...frames.keys()].reverse()]) {
      let moment = replay.approach(count, 2);
      while (!moment) moment = replay.approach(count, 2);
      expect(moment.reading).toEqual(readResponse(wire, frames.slice(0, count).join("")));
    }
  },
);

test.each(WIRE_IDS)("%s: what the frames add makes up the arguments", async (wire) => {
  const frames = await exampleFrames(wire);
  const replay = new Replay(wire, frames);
  const moments = frames.map((_, position) => replay.approach(position + 1, Infinity));
  const { argumentsText } = moments.at(-1).reading.parts[0];
  const spans = moments.flatMap(({ added }) => added.texts.get("call 0") ?? []);
  expect(spans.map(({ start, end }) => argumentsText.slice(start, end)).join("")).toBe(argumentsText);
  expect(moments.filter(({ added }) => added.heads.has("call 0"))).toHaveLength(1);
});

test.each(WIRE_IDS)("%s: a value leads to its own characters in its frames", async (wire) => {
  const frames = await exampleFrames(wire);
  const { parts, traces } = traced(wire, frames);
  const text = parts[0].argumentsText;
  const value = valueAtPath(text, ["city"]);
  const marked = [...piecesOf(traces.get("call 0"), value)].map(([position, written]) => {
    const piece = { text: text.slice(written.start, written.end), span: spanWithin(value, written) };
    const { start, end } = markInFrame(frames[position], piece);
    return frames[position].slice(start, end);
  });
  expect(marked.join("")).toBe(wire === "gemini" ? '"Paris"' : '\\"Paris\\"');
});

test("arguments that Vertex AI streams by path lead to their frames too", () => {
  const frame = (functionCall) =>
    `data: ${JSON.stringify({ candidates: [{ content: { parts: [{ functionCall }] } }] })}\n\n`;
  const by = (jsonPath, value) => frame({ partialArgs: [{ jsonPath, ...value }], willContinue: true });
  const frames = [
    frame({ name: "go", willContinue: true }),
    by("$.city", { stringValue: 'Le "' }),
    by("$.city", { stringValue: "Mans" }),
    by("$.days", { numberValue: 3 }),
  ];
  const { parts, traces } = traced("gemini", frames);
  const framesOf = (key) => [...piecesOf(traces.get("call 0"), valueAtPath(parts[0].argumentsText, [key])).keys()];
  expect([framesOf("city"), framesOf("days")]).toEqual([[1, 2], [3]]);
});

test("a search takes words literally, and finds those that are split over frames", () => {
  const frames = ["a ref", "und (", "soon)"].map(
    (content) => `data: ${JSON.stringify({ choices: [{ delta: { content } }] })}\n\n`,
  );
  const search = (words) => searchFrames(frames, words, traced("openai-chat", frames));
  expect([search("REFUND"), search("("), search(".*")]).toEqual([[0, 1], [1], []]);
});

test("the news in a request keep their literals, and a rewritten history is told from a longer one", () => {
  const first = '{"model":"m","seed":1,"input":[{"n":1},{"n":2}]}';
  expect(requestNews(first, '{"model":"m","input":[{"n":1},{"n":2},{"n":1.0}],"top_p":1}')).toEqual({
    text: '{"input":[{"n":1.0}],"top_p":1}',
    unchanged: ["model"],
    removed: ["seed"],
    repeated: { field: "input", count: 2, rewrites: false },
  });
  expect(requestNews(first, '{"input":[{"n":1},{"n":3}]}').repeated).toMatchObject({ count: 1, rewrites: true });
});
