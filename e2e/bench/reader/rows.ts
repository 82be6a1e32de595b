import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { burstArguments, SHAPES } from "../burst/arguments";
import { type Burst, chatBurst } from "../burst/streams";
import { comparison, type Row, timesLess } from "../harness/row";
import { median, repeat } from "../harness/sampling";
import type { Read } from "./read-once";
import type { ReaderName } from "./readers";

const READ_ONCE = fileURLToPath(new URL("read-once.ts", import.meta.url));

export async function measureReader(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const shape of SHAPES) {
    const burst = chatBurst(burstArguments(shape, 1_000_000));
    const runs = await repeat(5, async () => ({
      ours: cpuMsOf("ours", burst),
      sdk: cpuMsOf("sdk", burst),
      bare: cpuMsOf("bare", burst),
    }));
    const ours = { work: `1 MB reader, ${shape}: CPU`, unit: "ms", ours: median(runs, (run) => run.ours) } as const;
    rows.push(
      timesLess(2, { ...ours, peerName: "openai SDK", peer: median(runs, (run) => run.sdk) }),
      comparison({ ...ours, peerName: "bare parse", peer: median(runs, (run) => run.bare) }),
    );
  }
  return rows;
}

/** In a new process, so that no reader inherits another's garbage or compiled code. */
function cpuMsOf(reader: ReaderName, burst: Burst): number {
  const output = execFileSync(process.execPath, [...process.execArgv, READ_ONCE, reader], {
    input: burst.bytes,
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  const { cpuMs, argumentsText }: Read = JSON.parse(output);
  if (argumentsText !== burst.argumentsText) throw new Error(`The reader "${reader}" gave the wrong arguments.`);
  return cpuMs;
}
