import * as fc from "fast-check";
import { expect } from "vitest";
import { stringify } from "yaml";
import { checkText } from "@/lib/cli/check/check-text";
import { pairCases } from "@/lib/import/bfcl/pair";
import { UnreadableBfcl } from "@/lib/import/bfcl/types";
import { looksLikeOpenApi } from "@/lib/import/openapi/detect";
import { readApi } from "@/lib/import/openapi/read-api";
import { readImport } from "@/lib/import/read-import";
import { UnreadablePaste } from "@/lib/import/text/paste";
import { admitSession, UnreadableSession } from "@/lib/session/admit";
import { compress } from "@/lib/session/link/compression";
import { seal } from "@/lib/session/link/envelope";
import { encodeLink } from "@/lib/session/link/link";
import { pack } from "@/lib/session/link/pack";
import { isAssistant } from "@/lib/session/tree";
import { testCaseOf } from "@/lib/trials/bfcl/test-case";
import { readingOf } from "@/lib/wire/turn-reading";
import { property } from "./property";
import { BFCL, EXCHANGES, OPENAPI, RECORDING, RECORDS, SESSION_FILES, SPELLINGS, SWAGGER } from "./samples";
import { awkwardText, damagedText, damagedValue } from "./texts";

const WORDED = [UnreadablePaste, UnreadableSession, UnreadableBfcl];
const UNWORDED = /\[object Object\]|Cannot (read|convert|use)|is not (a function|iterable)|call stack/;

function read(text) {
  if (looksLikeOpenApi(text) && readApi(text)) return;
  const { session, file } = readImport(text);
  if (file) for (const one of pairCases(file)) testCaseOf(one);
  // What opens is saved, so it has to open again.
  if (session) expect(() => admitSession(JSON.parse(JSON.stringify(session)))).not.toThrow();
  for (const turn of session?.turns.filter(isAssistant) ?? []) readingOf(turn);
}

/** In the page and in `toolfiddle check`. */
async function isReadOrExplained(text) {
  try {
    read(text);
  } catch (error) {
    if (!WORDED.some((kind) => error instanceof kind) || UNWORDED.test(error.message)) throw error;
  }
  expect(await checkText(text, undefined)).toBeTypeOf("object");
  expect({}.polluted).toBeUndefined();
}

const anyOf = (list, damage) => fc.constantFrom(...list).chain(damage);
const damagedJson = (text) => damagedValue(JSON.parse(text)).map((value) => JSON.stringify(value, null, 1));
const damagedLines = (text) =>
  damagedValue(JSON.parse(`[${text.trim().split("\n")}]`)).map((lines) =>
    lines.map((line) => JSON.stringify(line)).join("\n"),
  );

const data = [...EXCHANGES.map(({ request }) => request), ...RECORDS];
const spellings = Object.values(SPELLINGS);
const logs = EXCHANGES.map(({ request, stream }) => `${JSON.stringify(request)}\n\n${stream}`);
const session = JSON.parse(SESSION_FILES[1]);
const packed = pack(session);

const INPUTS = {
  "any text": [300, fc.array(awkwardText).map((texts) => texts.join(""))],
  "a paste with damaged text": [
    400,
    anyOf([...logs, ...data.flatMap((one) => spellings.map((spell) => spell(one)))], damagedText),
  ],
  "a paste with damaged values": [
    600,
    fc.tuple(anyOf(data, damagedValue), fc.constantFrom(...spellings)).map(([value, spell]) => spell(value)),
  ],
  "an API description": [
    400,
    fc.oneof(anyOf([OPENAPI, SWAGGER], damagedJson), anyOf([OPENAPI, stringify(JSON.parse(OPENAPI))], damagedText)),
  ],
  "a BFCL file": [300, fc.oneof(damagedText(BFCL), damagedLines(BFCL))],
  "a recording": [200, fc.oneof(damagedText(RECORDING), damagedLines(RECORDING))],
  "a session file": [200, fc.oneof(anyOf(SESSION_FILES, damagedText), anyOf(SESSION_FILES, damagedJson))],
  "a link with damaged text": [100, damagedText(encodeLink(session, "https://example.org/"))],
  "a link with damaged content": [
    10,
    damagedText(Buffer.from(packed).toString("latin1")).map(
      (text) => `#s=${seal(compress(Buffer.from(text, "latin1")))}`,
    ),
  ],
};

for (const [kind, [runs, texts]] of Object.entries(INPUTS)) {
  property(`${kind} is read or explained`, runs, texts, isReadOrExplained);
}
