import { measureBursts } from "./burst/rows";
import { measureCode } from "./code/rows";
import { measureContext } from "./context/rows";
import { measureFirstScreen } from "./first-screen/rows";
import type { Row } from "./harness/row";
import { describeMachine, formatTable } from "./harness/table";
import { measureImports } from "./import/rows";
import { measureKeystrokes } from "./keystroke/rows";
import { measureLinks } from "./link/rows";
import { measureLeaks } from "./long/leak";
import { measureLongSessions } from "./long/rows";
import { measureMcp } from "./mcp/rows";
import { measureOpenApi } from "./openapi/rows";
import { measureParallelCalls } from "./parallel/rows";
import { measurePrompt } from "./prompt/rows";
import { measureProxies } from "./proxy/rows";
import { measureReader } from "./reader/rows";
import { measureResults } from "./result/rows";
import { measureScrubbing } from "./scrub/rows";
import { measureTests } from "./test/rows";
import { measureTokens } from "./tokens/rows";
import { measureTrials } from "./trials/rows";

const GROUPS = new Map<string, () => Promise<Row[]>>([
  ["burst", measureBursts],
  ["reader", measureReader],
  ["first-screen", measureFirstScreen],
  ["result", measureResults],
  ["keystroke", measureKeystrokes],
  ["import", measureImports],
  ["openapi", measureOpenApi],
  ["mcp", measureMcp],
  ["context", measureContext],
  ["code", measureCode],
  ["prompt", measurePrompt],
  ["tokens", measureTokens],
  ["long", measureLongSessions],
  ["leak", measureLeaks],
  ["parallel", measureParallelCalls],
  ["scrub", measureScrubbing],
  ["trials", measureTrials],
  ["proxy", measureProxies],
  ["test", measureTests],
  ["link", measureLinks],
]);

const named = process.argv.slice(2);
const unknown = named.find((name) => !GROUPS.has(name));
if (unknown !== undefined) {
  console.error(`There is no group "${unknown}". The groups are ${[...GROUPS.keys()].join(", ")}.`);
  process.exit(2);
}

const rows: Row[] = [];
const failed: string[] = [];
for (const [name, measure] of GROUPS) {
  if (named.length > 0 && !named.includes(name)) continue;
  console.error(`Measuring ${name}…`);
  try {
    rows.push(...(await measure()));
  } catch (error) {
    // The other groups' figures took minutes, and are still worth printing.
    console.error(error);
    failed.push(name);
  }
}

if (rows.length > 0) console.log(`\n${describeMachine()}\n\n${formatTable(rows)}`);
if (failed.length > 0) console.error(`\nCould not be measured: ${failed.join(", ")}.`);
if (failed.length > 0 || rows.some(({ met }) => met === false)) process.exitCode = 1;
