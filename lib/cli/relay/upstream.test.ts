import { buffer } from "node:stream/consumers";
import { expect, test } from "vitest";
import { connect } from "@/lib/models/connect";
import { openUpstream } from "../servers.testing";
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

test.each([
  ["the relay and the recorder", (url) => sendUpstream(new URL(url), { method: "GET", headers: {} }).then(buffer)],
  [
    "the test command",
    async (url) => (await connect({ url, headers: [], route: "direct" }, "{}", { outsidePage: true })).text(),
  ],
])("%s lose no request to a server that takes only one on each connection", async (_name, ask) => {
  const used = new Set();
  const { origin } = await openUpstream((response, { socket }) => {
    if (used.has(socket)) socket.destroy();
    else response.end("answered");
    used.add(socket);
  });
  for (const _ of [1, 2, 3, 4]) {
    expect(String(await ask(origin))).toBe("answered");
    await new Promise(setImmediate);
  }
});
