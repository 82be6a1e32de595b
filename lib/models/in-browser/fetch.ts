import { isObject, type JsonObject, tryParse } from "@/lib/json/value";
import { readResponse } from "@/lib/wire/reader";
import { dataFrame } from "@/lib/wire/reply";
import { MessageParser } from "./message-parser";
import { predict } from "./predict";
import { type Prepared, prepare } from "./prepare";
import { Refusal, type Runtime } from "./runtime";

/** A `fetch` that answers Chat Completions requests with the model that `loaded` gives. */
export function browserFetch(loaded: () => Promise<Runtime>): typeof fetch {
  return (_, init) => {
    const signal = init?.signal ?? new AbortController().signal;
    return untilAborted(signal, serve(loaded, String(init?.body), signal));
  };
}

async function serve(loaded: () => Promise<Runtime>, body: string, signal: AbortSignal): Promise<Response> {
  try {
    const request = tryParse(body);
    if (!isObject(request)) throw new Refusal("invalid_request", "The request body is not a JSON object.");
    const runtime = await loaded();
    const prepared = await prepare(runtime, request, signal);
    const write = (onFrame: (frame: string) => void): Promise<void> => writeFrames(runtime, prepared, signal, onFrame);
    if (request.stream === true) return streamed(write, signal);
    const frames: string[] = [];
    await write((frame) => frames.push(frame));
    return json(200, readResponse("openai-chat", frames.join("")).assembled);
  } catch (error) {
    return json(error instanceof Refusal ? 400 : 500, JSON.stringify(errorBody(error)));
  }
}

/** A frame for each token, also when the parser holds its text back. */
async function writeFrames(
  runtime: Runtime,
  { completion, schemas, promptDetails }: Prepared,
  signal: AbortSignal,
  onFrame: (frame: string) => void,
): Promise<void> {
  const parser = new MessageParser(completion.prompt, schemas);
  const write = (choice: JsonObject, usage?: unknown): void =>
    onFrame(
      dataFrame({ object: "chat.completion.chunk", model: runtime.name, choices: [{ index: 0, ...choice }], usage }),
    );
  write({ delta: { role: "assistant", content: null }, finish_reason: null });
  await predict(runtime, completion, signal, ({ text, tokens, finishReason, usage }) => {
    const delta = parser.push(text, finishReason !== undefined);
    const logprobs = tokens.length > 0 ? { content: tokens } : undefined;
    const counts = isObject(usage) ? { ...usage, prompt_tokens_details: promptDetails } : undefined;
    const reason = finishReason === "stop" && parser.callCount > 0 ? "tool_calls" : finishReason;
    write({ delta, logprobs, finish_reason: reason ?? null }, counts);
  });
  onFrame("data: [DONE]\n\n");
}

function streamed(write: (onFrame: (frame: string) => void) => Promise<void>, signal: AbortSignal): Response {
  const encoder = new TextEncoder();
  const body = new ReadableStream<Uint8Array>({
    async start(controller) {
      const send = (frame: string): void => controller.enqueue(encoder.encode(frame));
      try {
        await untilAborted(signal, write(send));
      } catch (error) {
        signal.throwIfAborted();
        send(dataFrame(errorBody(error)));
      }
      controller.close();
    },
  });
  return new Response(body, { headers: { "content-type": "text/event-stream" } });
}

function errorBody(error: unknown): JsonObject {
  return {
    error: { message: (error as Error).message, code: error instanceof Refusal ? error.code : "runtime_error" },
  };
}

function json(status: number, text: string): Response {
  return new Response(text, { status, headers: { "content-type": "application/json" } });
}

/** The runtime notices Stop only between batches, which can be seconds apart. */
function untilAborted<Result>(signal: AbortSignal, work: Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    signal.addEventListener("abort", () => reject(signal.reason), { once: true });
    work.then(resolve, reject);
  });
}
