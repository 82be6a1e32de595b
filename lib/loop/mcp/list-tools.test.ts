import { expect, test } from "vitest";
import { parseStrict } from "@/lib/json/source";
import { listTools } from "./list-tools";

const listEndingIn = (nextCursor) =>
  listTools(async () => parseStrict(JSON.stringify({ tools: [{ name: "a", inputSchema: {} }], nextCursor })).source);

test("a cursor that cannot be followed is reported, and null ends the list", async () => {
  expect((await listEndingIn(50)).skipped).toEqual([expect.stringContaining("further pages are left out")]);
  expect(await listEndingIn(null)).toMatchObject({ tools: [{ name: "a" }], skipped: [] });
});
