import { expect, test } from "vitest";
import { callRelay, openServer, openUpstream, testProvider } from "../servers.testing";

test("a key that is a plain word is masked in the headers of a successful answer too", async () => {
  const { origin } = await openUpstream((response) =>
    response.writeHead(200, { "x-request-id": "opensesame" }).end("{}"),
  );
  const server = await openServer({
    providers: [testProvider("local", origin, ["KEY"])],
    environment: { KEY: "opensesame" },
  });
  const response = await callRelay(server, `${origin}/models`);
  expect(response.headers.get("x-request-id")).toBe("********");
});
