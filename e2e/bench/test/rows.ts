import { execFile } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { promisify } from "node:util";
import { listenOnLoopback } from "@/lib/cli/server/listen";
import { formatCount } from "@/lib/schema/wording";
import { chatBody, sessionWith } from "@/lib/trials/expect/expect.testing";
import { scratchFolder } from "../harness/peers";
import { figure, type Row } from "../harness/row";
import { BIN } from "../harness/server-process";

const ANSWER = chatBody([["get_weather", '{"city":"Paris","unit":"celsius"}']]);

/** From launch to exit, against an endpoint that answers at once. Each test has a conversation of its own. */
export async function measureTests(): Promise<Row[]> {
  await using upstream = createServer(async (request, response) => {
    await once(request.resume(), "end");
    response.end(ANSWER);
  });
  const flags = ["--base-url", `http://127.0.0.1:${await listenOnLoopback(upstream, 0)}`, "--model", "bench"];
  const rows: Row[] = [];
  for (const count of [1, 2000]) {
    const ids = Array.from({ length: count }, (_, id) => id);
    const turns = ids.map((id) => ({ id, parent: null, kind: "user", text: `Question ${id}` }) as const);
    const tests = ids.map((id) => ({ name: `Test ${id}`, after: id }));
    const file = join(scratchFolder("tests"), `${count}.json`);
    writeFileSync(file, JSON.stringify(sessionWith(tests, { turns })));
    const start = performance.now();
    await promisify(execFile)(process.execPath, [BIN, "test", file, ...flags], { env: {} });
    const work = `toolfiddle test, ${formatCount(count)} ${count === 1 ? "case" : "cases"}`;
    rows.push(figure({ work, unit: "ms", ours: performance.now() - start }));
  }
  return rows;
}
