import { expect, test } from "vitest";
import { frame, post, recording, replaying, user } from "../record/recording.testing";

test("serves one request's answers in their order, byte for byte, however the request is spelled", async () => {
  const stream = `: hello\r\n\r\n${frame({ content: "é" })}data: [DONE]\n\n`;
  let count = 0;
  const { base, session } = await recording((response) =>
    count++ === 0
      ? response.writeHead(429, { "retry-after": "1" }).end("Slow")
      : response.writeHead(200, { "content-type": "text/event-stream" }).end(stream),
  );
  for (const _ of [1, 2]) await (await post(base, { model: "m", messages: [user("Hi")] })).text();
  const again = await replaying(session());
  const answers = [];
  for (const _ of [1, 2, 3]) {
    const response = await post(again, '{"messages": [{"content": "H\\u0069", "role": "user"}], "model": "m"}');
    answers.push([response.status, response.headers.get("retry-after"), await response.text()]);
  }
  expect(answers).toEqual([
    [429, "1", "Slow"],
    [200, null, stream],
    [429, "1", "Slow"],
  ]);
});

test("names the first difference from the nearest request, and takes anything for a masked secret", async () => {
  const { base, session } = await recording((response) => response.end("{}"));
  const headers = { authorization: "Bearer planted-12345" };
  for (const messages of [[user("One")], [user("Two"), user("It is 10:00 planted-12345.")]])
    await (await post(base, { model: "m", messages }, { headers })).text();
  const again = await replaying(session());
  const messageFor = async (body, path) => (await (await post(again, body, {}, path)).json()).error?.message;
  expect(await messageFor({ model: "m", messages: [user("Two"), user("It is 10:05 other.")] })).toBe(
    'No recorded request matches. The nearest is that of exchange 2. At messages[1].content, this request has "It is 10:05 other." and the recorded one has "It is 10:00 ••••••••.".',
  );
  expect(await messageFor({ model: "m", messages: [user("Two"), user("It is 10:00 other.")] })).toBeUndefined();
  expect(await messageFor({ model: "m", messages: [user("One")], stream: true })).toContain(
    "At stream, this request has true and the recorded one has nothing",
  );
  expect(await messageFor({}, "/messages")).toContain("No recorded request is in this format");
});

test("breaks off where the recorded stream did", async () => {
  const { base, session } = await recording((response) =>
    response.write(frame({ content: "Half" }), () => response.destroy()),
  );
  await (await post(base, { messages: [] })).text().catch(() => {});
  const reader = (await post(await replaying(session()), { messages: [] })).body.getReader();
  expect(Buffer.from((await reader.read()).value).toString()).toBe(frame({ content: "Half" }));
  await expect(reader.read()).rejects.toThrow();
});
