import { expect, test } from "vitest";
import { readResponse } from "@/lib/wire/reader";
import { bodyIn, callsInResponse, exchangeIn, exchangesIn, jsonLines, REQUEST, USER } from "../samples.testing";

const call = (name) => ({ function: { name, arguments: { city: "Oslo" } } });
const result = (tool_name) => ({ role: "tool", content: "Rain", tool_name });
const CALLING = { role: "assistant", content: "", tool_calls: [call("weather"), call("time"), call("news")] };
const BODY = { ...REQUEST, model: "qwen3", messages: [USER, CALLING, result("time"), result(), result("other")] };
const line = (message, ending) => ({
  model: "qwen3",
  message: { role: "assistant", ...message },
  done: false,
  ...ending,
});

test("results are paired by name and then by order, and one that fits no call stays an orphan", () => {
  const [, { tool_calls: calls }, ...results] = bodyIn(BODY).messages;
  const positions = results.map(({ tool_call_id }) => calls.findIndex(({ id }) => id === tool_call_id));
  expect(positions).toEqual([1, 0, -1]);
  expect(calls[0].function).toEqual({ name: "weather", arguments: '{"city":"Oslo"}' });
});

test("its own endpoint leads to the one that takes Chat", () => {
  const curl = `curl localhost:11434/api/chat -d '${JSON.stringify({ model: "qwen3", messages: [USER] })}'`;
  expect(exchangeIn(curl.replace("localhost", "http://localhost"))).toMatchObject({
    format: "ollama-chat",
    baseUrl: "http://localhost:11434/v1",
    target: { provider: "ollama" },
  });
  expect(exchangeIn(curl).format).toBe("ollama-chat");
});

test("the same messages for another endpoint or model are a faulty Chat request", () => {
  expect(exchangeIn({ ...BODY, model: "gpt-4o" }).format).toBe("openai-chat-request");
  const curl = `curl http://localhost:11434/v1/chat/completions -d '${JSON.stringify(BODY)}'`;
  expect(exchangeIn(curl).format).toBe("openai-chat-request");
});

test("the lines of a stream make one response", () => {
  const ending = (done_reason) => line({ content: "" }, { done: true, done_reason });
  const lines = jsonLines(
    line({ tool_calls: [call("weather")] }),
    ending("stop"),
    line({ content: "It" }),
    ending("length"),
  );
  const [first, second] = exchangesIn(lines);
  expect([first.format, callsInResponse(first)]).toEqual(["ollama-chat", ['weather {"city":"Oslo"}']]);
  expect(readResponse("openai-chat", second.response.text).parts).toMatchObject([{ text: "It" }]);
  expect(JSON.parse(second.response.text).choices[0].finish_reason).toBe("length");
});
