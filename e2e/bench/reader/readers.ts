import OpenAI from "openai";
import { FrameSplitter } from "@/lib/wire/frames";
import { ResponseReader } from "@/lib/wire/reader";
import { callsOf } from "@/lib/wire/reading";
import { bareParse } from "../burst/bare-parse";
import { MODEL } from "../burst/streams";

type Body = ReadableStream<Uint8Array>;

/** Each reads a Chat Completions stream and gives the text of its call's arguments. */
export const READERS = { ours: readWithOurs, sdk: readWithSdk, bare: bareParse };
export type ReaderName = keyof typeof READERS;

async function readWithOurs(body: Body): Promise<string | undefined> {
  const decoder = new TextDecoder();
  const splitter = new FrameSplitter();
  const reader = new ResponseReader("openai-chat");
  for await (const chunk of body) {
    for (const frame of splitter.push(decoder.decode(chunk, { stream: true }))) reader.add(frame);
  }
  for (const frame of splitter.end()) reader.add(frame);
  return callsOf(reader.reading())[0]?.argumentsText;
}

async function readWithSdk(body: Body): Promise<string | undefined> {
  const response = new Response(body, { headers: { "content-type": "text/event-stream" } });
  const client = new OpenAI({ apiKey: "unused", baseURL: "http://bench.invalid", fetch: async () => response });
  const completion = await client.chat.completions.stream({ model: MODEL, messages: [] }).finalChatCompletion();
  const call = completion.choices[0]?.message.tool_calls?.[0];
  return call?.type === "function" ? call.function.arguments : undefined;
}
