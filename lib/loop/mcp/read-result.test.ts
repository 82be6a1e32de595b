import { expect, test } from "vitest";
import { parseStrict } from "@/lib/json/source";
import { readResult } from "./read-result";

const read = (result, declaresOutput = false) =>
  readResult(parseStrict(JSON.stringify({ result })).source, declaresOutput);
const text = (words) => ({ type: "text", text: words });
const IMAGE = { type: "image", mimeType: "image/png", data: "aGVsbG8=" };
const images = [{ mediaType: "image/png", data: "aGVsbG8=" }];

test("every kind of block reaches the model, or is named", () => {
  const link = { type: "resource_link", uri: "file:///a", name: "a" };
  const content = [
    text("One"),
    IMAGE,
    { type: "resource", resource: { uri: "x:1", text: "Two" } },
    link,
    { type: "audio", mimeType: "audio/wav", data: "AAAA" },
  ];
  expect(read({ content }).content).toEqual({
    text: `One\nTwo\n${JSON.stringify(link)}\n[The tool returned audio/wav, which a result cannot carry.]`,
    isError: false,
    images,
  });
});

test.each([
  ["with an output schema", { content: [text("Words")] }, true, '{"n":1}'],
  ["without one", { content: [text("Words")] }, false, "Words"],
  ["with nothing else", { content: [] }, false, '{"n":1}'],
  ["in an error", { content: [text("Words")], isError: true }, true, "Words"],
])("structuredContent %s", (_name, result, declaresOutput, expected) => {
  expect(read({ ...result, structuredContent: { n: 1 } }, declaresOutput).content.text).toBe(expected);
});

test("an image that structuredContent repeats goes as an image alone", () => {
  const { content } = read({ content: [IMAGE], structuredContent: { content: [IMAGE] } }, true);
  expect(content).toEqual({ text: "", isError: false, images });
});

test("an image is one as a data URL too, and under the type image/jpg", () => {
  const content = [{ type: "image", mimeType: "image/JPG", data: "data:image/jpeg;base64,aGVsbG8=" }];
  expect(read({ content }).content.images).toEqual([{ mediaType: "image/jpeg", data: "aGVsbG8=" }]);
});

test("a structuredContent of null does not replace the text", () => {
  expect(read({ content: [text("Words")], structuredContent: null }, true).content.text).toBe("Words");
});
