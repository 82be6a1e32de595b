import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { listenOnLoopback } from "@/lib/cli/server/listen";
import { FORWARD_HEADER, RELAY_PATH, TARGET_HEADER, TOKEN_HEADER, TOKEN_PARAMETER } from "@/lib/models/relay-protocol";
import { scratchFolder } from "../harness/peers";
import { figure, type Row } from "../harness/row";
import { median } from "../harness/sampling";
import { BIN, startServerProcess, startToolfiddle } from "../harness/server-process";

const TURNS = 100;
const FRAMES = 200;
const FRAME = `data: ${JSON.stringify({ choices: [{ index: 0, delta: { content: "word " } }] })}\n\n`;

const PATH = "/chat/completions";
/** By the size that the last request reaches. */
const MESSAGE_LENGTHS = { "100 KB": 10, "1 MB": 9000 };

interface Route {
  url: string;
  headers?: Record<string, string>;
}

interface Times {
  firstMs: number;
  wholeMs: number;
}

/** The same growing conversation, straight to an instant upstream and through the relay and the recorder. */
export async function measureProxies(): Promise<Row[]> {
  await using upstream = createServer(async (request, response) => {
    await once(request.resume(), "end");
    response.write(FRAME);
    setImmediate(() => response.end(FRAME.repeat(FRAMES - 1)));
  });
  const origin = `http://127.0.0.1:${await listenOnLoopback(upstream, 0)}`;
  const rows: Row[] = [];
  for (const [size, messageLength] of Object.entries(MESSAGE_LENGTHS)) {
    const out = join(scratchFolder("recording"), `${Date.now()}.jsonl`);
    const args = [BIN, "record", "--upstream", origin, "--out", out, "--port", "0", "--no-open"];
    using recorder = await startServerProcess(process.execPath, args, { env: {} });
    using relay = await startToolfiddle(["--base-url", origin, "--model", "bench"]);
    const routes = { Relay: relayRoute(relay.url, origin + PATH), Record: { url: recorder.url + PATH } };
    const direct = await converse({ url: origin + PATH }, messageLength);
    for (const [name, route] of Object.entries(routes)) {
      const proxied = await converse(route, messageLength);
      const added = (what: string, time: keyof Times): Row => {
        const ours = median(proxied, (run) => run[time]) - median(direct, (run) => run[time]);
        return figure({ work: `${name}, requests of up to ${size}: added to ${what}`, unit: "ms", ours });
      };
      rows.push(added("the first frame", "firstMs"), added("the end", "wholeMs"));
    }
  }
  return rows;
}

function relayRoute(launchUrl: string, target: string): Route {
  const { origin, hash } = new URL(launchUrl);
  const token = new URLSearchParams(hash.slice(1)).get(TOKEN_PARAMETER) ?? "";
  return {
    url: origin + RELAY_PATH,
    headers: { [TOKEN_HEADER]: token, [TARGET_HEADER]: target, [FORWARD_HEADER]: "[]" },
  };
}

async function converse({ url, headers }: Route, messageLength: number): Promise<Times[]> {
  const messages = [];
  const times: Times[] = [];
  for (let turn = 0; turn < TURNS; turn++) {
    messages.push({ role: "user", content: `${turn} `.padEnd(messageLength, "more ") });
    const body = JSON.stringify({ model: "bench", stream: true, messages });
    const start = performance.now();
    const response = await fetch(url, { method: "POST", headers, body });
    if (!response.ok) throw new Error(`${url} answered ${response.status}: ${await response.text()}`);
    const reader = response.body?.getReader();
    await reader?.read();
    const firstMs = performance.now() - start;
    while ((await reader?.read())?.done === false);
    times.push({ firstMs, wholeMs: performance.now() - start });
    messages.push({ role: "assistant", content: "word ".repeat(FRAMES) });
  }
  return times;
}
