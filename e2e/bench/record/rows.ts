import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { listenOnLoopback } from "@/lib/cli/server/listen";
import { scratchFolder } from "../harness/peers";
import { figure, type Row } from "../harness/row";
import { median } from "../harness/sampling";
import { BIN, startServerProcess } from "../harness/server-process";

const TURNS = 100;
const FRAMES = 200;
const FRAME = `data: ${JSON.stringify({ choices: [{ index: 0, delta: { content: "word " } }] })}\n\n`;

interface Times {
  firstMs: number;
  wholeMs: number;
}

/** The same growing conversation, straight to an instant upstream and through the recorder. */
export async function measureRecording(): Promise<Row[]> {
  await using upstream = createServer(async (request, response) => {
    await once(request.resume(), "end");
    response.write(FRAME);
    setImmediate(() => response.end(FRAME.repeat(FRAMES - 1)));
  });
  const origin = `http://127.0.0.1:${await listenOnLoopback(upstream, 0)}`;
  const rows: Row[] = [];
  for (const [size, messageLength] of [
    ["100 KB", 10],
    ["1 MB", 9000],
  ] as const) {
    const out = join(scratchFolder("recording"), `${Date.now()}.jsonl`);
    const args = [BIN, "record", "--upstream", origin, "--out", out, "--port", "0", "--no-open"];
    using recorder = await startServerProcess(process.execPath, args, { env: {} });
    const direct = await converse(origin, messageLength);
    const recorded = await converse(recorder.url, messageLength);
    const added = (what: string, time: keyof Times): Row => {
      const ours = median(recorded, (run) => run[time]) - median(direct, (run) => run[time]);
      return figure({ work: `Record, requests of up to ${size}: added to ${what}`, unit: "ms", ours });
    };
    rows.push(added("the first frame", "firstMs"), added("the end", "wholeMs"));
  }
  return rows;
}

async function converse(baseUrl: string, messageLength: number): Promise<Times[]> {
  const messages = [];
  const times: Times[] = [];
  for (let turn = 0; turn < TURNS; turn++) {
    messages.push({ role: "user", content: `${turn} `.padEnd(messageLength, "more ") });
    const body = JSON.stringify({ model: "bench", stream: true, messages });
    const start = performance.now();
    const reader = (await fetch(`${baseUrl}/chat/completions`, { method: "POST", body })).body?.getReader();
    await reader?.read();
    const firstMs = performance.now() - start;
    while ((await reader?.read())?.done === false);
    times.push({ firstMs, wholeMs: performance.now() - start });
    messages.push({ role: "assistant", content: "word ".repeat(FRAMES) });
  }
  return times;
}
