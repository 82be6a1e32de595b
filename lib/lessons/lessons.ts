import { aCallIsOnlyText } from "./course/a-call-is-only-text";
import { beTheCode } from "./course/be-the-code";
import { breakTheLoop } from "./course/break-the-loop";
import { contextTax } from "./course/context-tax";
import { contracts } from "./course/contracts";
import { descriptions } from "./course/descriptions";
import { fourFormats } from "./course/four-formats";
import { noApiNeeded } from "./course/no-api-needed";
import { noMatches } from "./course/no-matches";
import { validIsNotAllowed } from "./course/valid-is-not-allowed";
import { whatTheModelReads } from "./course/what-the-model-reads";
import { wrongArguments } from "./course/wrong-arguments";
import type { Lesson } from "./lesson";

export const LESSONS: Lesson[] = [
  aCallIsOnlyText,
  beTheCode,
  fourFormats,
  whatTheModelReads,
  noApiNeeded,
  descriptions,
  wrongArguments,
  contracts,
  noMatches,
  validIsNotAllowed,
  breakTheLoop,
  contextTax,
];

export const numberOf = (lesson: Lesson): number => LESSONS.indexOf(lesson) + 1;

export const titleOf = (lesson: Lesson): string => `Lesson ${numberOf(lesson)}: ${lesson.title}`;

export const findLesson = (slug: string | undefined): Lesson | undefined =>
  LESSONS.find((lesson) => lesson.slug === slug);

export function lessonForRule(rule: string): Lesson | undefined {
  const covers = (listed: string): boolean => (listed.endsWith("/") ? rule.startsWith(listed) : rule === listed);
  return LESSONS.find(({ rules }) => rules.some(covers));
}
