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

test.each([{}, { KEY: "opensesame" }])(
  "headers of any name come back, repeated ones too, with %o",
  async (environment) => {
    const headers = ["__proto__", "one", "Constructor", "two", "X-Step", "three", "x-step", "four"];
    const { origin } = await openUpstream((response) => response.writeHead(200, headers).end("{}"));
    const server = await openServer({ providers: [testProvider("local", origin, ["KEY"])], environment });
    const response = await callRelay(server, `${origin}/models`);
    const values = ["__proto__", "constructor", "x-step"].map((name) => response.headers.get(name));
    expect(values).toEqual(["one", "two", "three, four"]);
  },
);
