import { asCode, listOf } from "@/lib/schema/wording";
import { acceptedCalls } from "./accepted-calls";
import { expectedByCategory } from "./category";
import { type Answer, type BfclCase, type BfclFile, type Expected, type Question, UnreadableBfcl } from "./types";

const MOST_IDS = 3;

export const idList = (entries: { id: string }[]): string =>
  listOf(
    entries.map(({ id }) => asCode(id)),
    "and",
    MOST_IDS,
  );

/** It refuses an id that two questions or two answers have. */
export function joinFiles(files: BfclFile[]): BfclFile {
  const questions = files.flatMap((file) => file.questions);
  const answers = files.flatMap((file) => file.answers);
  return { questions: withDistinctIds(questions, "question"), answers: withDistinctIds(answers, "answer") };
}

function withDistinctIds<Entry extends { id: string }>(entries: Entry[], noun: string): Entry[] {
  const seen = new Set<string>();
  for (const { id } of entries) {
    if (seen.has(id)) throw new UnreadableBfcl(`${asCode(id)} is the id of more than one ${noun}.`);
    seen.add(id);
  }
  return entries;
}

/** The questions that cannot be scored without an answer, and have none. */
export function unanswered({ questions, answers }: BfclFile): Question[] {
  const answered = new Set(answers.map(({ id }) => id));
  return questions.filter(({ id }) => !answered.has(id) && !expectedByCategory(id));
}

/** Joins questions and answers by id. Answers may be left over, so a sample can use its category's whole file. */
export function pairCases(file: BfclFile): BfclCase[] {
  const [firstAnswer] = file.answers;
  if (file.questions.length === 0)
    throw new UnreadableBfcl("These are BFCL answers. The questions have the same file name, one folder up.");
  const missing = unanswered(file);
  if (missing.length > 0) {
    const found = firstAnswer ? ` The answers start with ${asCode(firstAnswer.id)}.` : "";
    throw new UnreadableBfcl(`There is no answer for ${idList(missing)}.${found}`);
  }
  const answers = new Map(file.answers.map((answer) => [answer.id, answer]));
  return file.questions.map((question) => ({ ...question, expected: expectedOf(question, answers.get(question.id)) }));
}

function expectedOf({ id, functions }: Question, answer: Answer | undefined): Expected {
  if (!answer) return { kind: expectedByCategory(id) ?? "no-call" };
  const offered = new Set(functions.map(({ name }) => name));
  const calls = acceptedCalls(answer.groundTruth);
  const stranger = calls.find(({ name }) => !offered.has(name));
  if (stranger) {
    const mismatch = `The answer to ${asCode(id)} calls ${asCode(stranger.name)}, which its question does not offer.`;
    throw new UnreadableBfcl(`${mismatch} Are the two files of the same release?`);
  }
  return calls.length === 0 ? { kind: "no-call" } : { kind: "calls", groundTruth: answer.groundTruth };
}
