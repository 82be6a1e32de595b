import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { decompress } from "./compression";
import { unseal } from "./envelope";
import { decodeLink } from "./link";
import released from "./released.json";
import { unpack } from "./unpack";

// People hold links like these. If one fails, undo the change to the codec: never make the links again.
test.each(released)("a released link still opens: $name", ({ link, title, sha256 }) => {
  const json = JSON.stringify(unpack(decompress(unseal(link))));
  expect(createHash("sha256").update(json).digest("hex")).toBe(sha256);
  expect(decodeLink(link).title).toBe(title);
});
