import Anthropic from "@anthropic-ai/sdk";
import { GoogleGenAI } from "@google/genai";
import OpenAI from "openai";

// A streamed call, its result and the answer, on each official client. Each gives what the model said and called.

const name = "get_weather";
const description = "Get the weather in a city.";
const schema = { type: "object", properties: { city: { type: "string" } }, required: ["city"] };
const model = "simulated";
const RESULT = '{"conditions":"hail"}';

async function chat(baseURL, apiKey, content) {
  const runner = new OpenAI({ baseURL, apiKey }).chat.completions.runTools({
    model,
    stream: true,
    messages: [{ role: "user", content }],
    tools: [{ type: "function", function: { name, description, parameters: schema, function: () => RESULT } }],
  });
  await runner.done();
  return runner.messages;
}

async function anthropic(baseURL, apiKey, content) {
  const client = new Anthropic({ baseURL, apiKey });
  const messages = [{ role: "user", content }];
  const ask = () =>
    client.messages
      .stream({ model, max_tokens: 500, messages, tools: [{ name, description, input_schema: schema }] })
      .finalMessage();
  const first = await ask();
  const results = first.content.map(({ id }) => ({ type: "tool_result", tool_use_id: id, content: RESULT }));
  messages.push({ role: "assistant", content: first.content }, { role: "user", content: results });
  return [first, await ask()];
}

async function gemini(baseUrl, apiKey, message) {
  const tools = [{ functionDeclarations: [{ name, description, parametersJsonSchema: schema }] }];
  const session = new GoogleGenAI({ apiKey, httpOptions: { baseUrl } }).chats.create({ model, config: { tools } });
  for (const next of [message, [{ functionResponse: { name, response: JSON.parse(RESULT) } }]]) {
    for await (const _chunk of await session.sendMessageStream({ message: next }));
  }
  return session.getHistory();
}

export const OFFICIAL_LOOPS = { "openai-chat": chat, anthropic, gemini };
