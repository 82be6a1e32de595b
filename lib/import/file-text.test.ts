import { expect, test } from "vitest";
import { textOf } from "./file-text";

const TEXT = '{"city": "Tromsø 🌧"}';

test.each([
  ["UTF-8", Buffer.from(TEXT)],
  ["UTF-8 with a mark", Buffer.from(`\uFEFF${TEXT}`)],
  ["UTF-16, little end first", Buffer.from(`\uFEFF${TEXT}`, "utf16le")],
  ["UTF-16, big end first", Buffer.from(`\uFEFF${TEXT}`, "utf16le").swap16()],
])("reads %s", (_, bytes) => {
  expect(textOf(bytes)).toBe(TEXT);
  expect(textOf(new Uint8Array(bytes))).toBe(TEXT);
});
