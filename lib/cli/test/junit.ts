import { mkdir, readFile, stat, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { textOf } from "@/lib/import/file-text";
import { printable } from "../printable";
import { type CaseReport, countWith } from "./report";

/** Once a text is printable, these are all that XML 1.0 cannot hold as they are. */
const escaped = (text: string): string =>
  printable(text.toWellFormed())
    .replace(/[\uFFFE\uFFFF]/g, "\uFFFD")
    .replace(/[<>&"]/g, (character) => `&#${character.charCodeAt(0)};`);

const counts = (cases: CaseReport[]): string =>
  `tests="${cases.length}" failures="${countWith(cases, "failed")}" errors="${countWith(cases, "unscored")}"`;

/** It throws with a message for the user. */
export async function writeJunit(file: string | undefined, cases: CaseReport[]): Promise<void> {
  if (file === undefined) return;
  try {
    // As when the flag's own value is forgotten, and it takes the first session for one.
    if (await holdsJson(file)) throw new Error(`it would overwrite ${file}, which holds JSON.`);
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, junitReport(cases));
  } catch (error) {
    throw new Error(`The JUnit report could not be written: ${(error as Error).message}`);
  }
}

async function holdsJson(file: string): Promise<boolean> {
  const found = await stat(file).catch(() => undefined);
  return found?.isFile() === true && /^\s*[{[]/.test(textOf(await readFile(file)));
}

function junitReport(cases: CaseReport[]): string {
  const suites = [...new Set(cases.map(({ source }) => source))].flatMap((source) => {
    const own = cases.filter((one) => one.source === source);
    return [`  <testsuite name="${escaped(source)}" ${counts(own)}>`, ...own.map(testcase), "  </testsuite>"];
  });
  const head = ['<?xml version="1.0" encoding="UTF-8"?>', `<testsuites name="toolfiddle" ${counts(cases)}>`];
  return [...head, ...suites, "</testsuites>", ""].join("\n");
}

function testcase({ id, source, status, runs, passes, reasons }: CaseReport): string {
  const opening = `    <testcase name="${escaped(id)}" classname="${escaped(source)}"`;
  if (status === "passed") return `${opening}/>`;
  const tag = status === "failed" ? "failure" : "error";
  const message = escaped((status === "failed" ? reasons[0] : reasons.at(-1)) ?? "");
  const text = [`${passes} of ${runs} runs passed.`, ...reasons].map(escaped).join("\n");
  return `${opening}>\n      <${tag} message="${message}">${text}</${tag}>\n    </testcase>`;
}
