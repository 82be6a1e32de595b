import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { recognise } from "@/lib/import/recognise/recognise";
import { corpusPath } from "./corpus";

const read = (file) => readFileSync(corpusPath("recordings", file), "utf8");

test.each(JSON.parse(read("index.json")))("$response and its request are found to be $wire", (recording) => {
  const { wire, status } = recording;
  const response = read(recording.response);
  // An error's envelope alone does not tell Chat from Responses.
  if (status === 200) expect(recognise(response).exchanges).toMatchObject([{ response: { wire } }]);
  if (!recording.request) return;
  const request = read(recording.request);
  expect(recognise(request).exchanges).toMatchObject([{ request: { wire, holds: "request" } }]);
  expect(recognise(`${request}\n\n${response}`).exchanges).toMatchObject([{ request: { wire }, response: { wire } }]);
});
