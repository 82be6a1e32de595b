import { buffer } from "node:stream/consumers";
import { expect, test } from "vitest";
import { openUpstream } from "../test-servers";
import { arrivedBytes, sendUpstream } from "./upstream";

test("bytes that were still unread when the connection dropped are not lost", async () => {
  const { origin } = await openUpstream((response) => response.write("arrived", () => response.socket.end()));
  const response = await sendUpstream(new URL(origin), {
    method: "GET",
    headers: {},
    signal: new AbortController().signal,
  });
  await new Promise((resolve) => response.on("close", resolve));
  expect(String(await buffer(arrivedBytes(response)))).toBe("arrived");
  expect(response.complete).toBe(false);
});
