import { basename, dirname, join } from "node:path";
import { idList, pairCases, unanswered } from "@/lib/import/bfcl/pair";
import { readBfclFile } from "@/lib/import/bfcl/read-file";
import type { BfclFile } from "@/lib/import/bfcl/types";
import { scoreWords, summarise } from "@/lib/trials/bfcl/summary";
import { testCaseOf } from "@/lib/trials/bfcl/test-case";
import type { TestCase } from "@/lib/trials/case";
import type { CaseResult } from "@/lib/trials/expect/case-result";
import { STANDARD_INPUT } from "../check/check-arguments";
import { readInput } from "../check/read-input";

/** The cases of a BFCL file. Answers that it does not hold itself come from `possible_answer/` beside it. */
export async function bfclCasesOf(file: BfclFile, path: string): Promise<TestCase[]> {
  const missing = unanswered(file);
  if (missing.length === 0) return pairCases(file).map((one) => testCaseOf(one));
  const needed = `The answers to ${idList(missing)} are needed`;
  if (path === STANDARD_INPUT) throw new Error(`${needed}. Pipe them in after the questions, or name the file.`);
  const answersPath = join(dirname(path), "possible_answer", basename(path));
  try {
    const { answers } = readBfclFile(await readInput(answersPath));
    return pairCases({ ...file, answers: [...answers, ...file.answers] }).map((one) => testCaseOf(one));
  } catch (error) {
    throw new Error(`Its answers are read from ${answersPath}. ${(error as Error).message}`);
  }
}

/** A line for each category and one for all. Repeated runs of a case are not independent, so they get no interval. */
export function bfclScoreLines(results: CaseResult[]): string[] {
  if (results.some(({ planned }) => planned > 1)) return [];
  const { total, categories } = summarise(results);
  const rows = categories.length > 1 ? [...categories, ["in all", total] as const] : categories;
  return rows.map(([name, tally]) => `BFCL ${name}: ${scoreWords(tally)}`);
}
