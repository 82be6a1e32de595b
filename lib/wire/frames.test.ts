import { expect, test } from "vitest";
import { frameGist } from "./frame-gist";
import { FrameSplitter, frameContent, splitFrames } from "./frames";

const BODIES = {
  LF: ["data: 1\n\n", ": comment\n\n", "event: a\ndata: 2\n\n", "data: cut"],
  CRLF: ["data: 1\r\n\r\n", "event: a\r\ndata: 2\r\n\r\n"],
  CR: ["data: 1\r\r", "data: 2\r\r"],
  "extra blank lines": ["\n\n", "data: 1\n\n", "\ndata: 2\n\n", "\n"],
  "JSON with blank lines": ['\n\n{"a":\n\n1}\n'],
};

test.each(Object.entries(BODIES))("%s gives the same frames wherever it is split", (_, frames) => {
  const body = frames.join("");
  expect(splitFrames(body)).toEqual(frames);
  for (let first = 0; first <= body.length; first++) {
    for (let second = first; second <= body.length; second++) {
      const splitter = new FrameSplitter();
      const pieces = [body.slice(0, first), body.slice(first, second), body.slice(second)];
      expect([...pieces.flatMap((piece) => splitter.push(piece)), ...splitter.end()]).toEqual(frames);
    }
  }
});

test.each([
  ['data:{"a":1}\r\n\r\n', { data: '{"a":1}', isEvent: true }],
  ["\uFEFFevent: e\nid: 1\ndata: a\ndata: b\n\n", { event: "e", data: "a\nb", isEvent: true }],
  [": keep-alive\n\n", { isEvent: true }],
  ["Bad Gateway\n", { data: "Bad Gateway", isEvent: false }],
])("the content of %j", (frame, content) => {
  expect(frameContent(frame)).toEqual(content);
});

test("a frame's gist is made of its own text", () => {
  const frame =
    'data: {"id":"c","choices":[{"delta":{"content":"","tool_calls":[{"function":{"arguments":"{\\"name\\":"}}]}}]}\n\n';
  expect(frameGist(frame).excerpts).toEqual(['"arguments":"{\\"name\\":"']);
  expect(frameGist("data: [DONE]\n\n")).toEqual({ excerpts: ["data: [DONE]"], isWhole: true });
});
