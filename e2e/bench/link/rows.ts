import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { corpusPath } from "@/e2e/corpus/corpus";
import { shareLink } from "@/lib/export/share";
import { decodeLink } from "@/lib/session/link/link";
import { installPeer } from "../harness/peers";
import { type Row, timesLess } from "../harness/row";
import { withRealisticTimes } from "./frame-times";
import { type Sample, sessionOf } from "./sample-session";

const SAMPLES = [
  { file: "plain.json", factor: 7 },
  { file: "padded.json", factor: 4 },
];
const ADDRESS = "https://example.github.io/toolfiddle/";

interface LzString {
  compressToEncodedURIComponent(text: string): string;
}

export async function measureLinks(): Promise<Row[]> {
  const folder = corpusPath("link-samples");
  if (!existsSync(folder)) {
    console.error(`Skipped: there is no ${folder}. Set TOOLFIDDLE_CORPUS to the folder that holds link-samples.`);
    return [];
  }
  const lzString: LzString = createRequire(join(installPeer("lz-string"), "package.json"))("lz-string");
  const rows: Row[] = [];
  for (const { file, factor } of SAMPLES) {
    const sample: Sample = JSON.parse(readFileSync(join(folder, file), "utf8"));
    const ours = (await losslessLink(sample)).length;
    const peer = lzString.compressToEncodedURIComponent(JSON.stringify(sample)).length;
    rows.push(timesLess(factor, { work: `Link to ${file}`, unit: "characters", ours, peerName: "lz-string", peer }));
  }
  return rows;
}

async function losslessLink(sample: Sample): Promise<string> {
  const session = withRealisticTimes(await sessionOf(sample));
  const { link } = shareLink(
    session,
    { allBranches: false, rawFrames: true, redactSuspects: false, keys: [] },
    ADDRESS,
  );
  if (!isDeepStrictEqual(decodeLink(link), session)) throw new Error("The link does not open as the same session.");
  return link;
}
