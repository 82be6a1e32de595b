import { ArrowUpRight } from "lucide-react";
import type { ReactNode } from "react";
import { lessonPath } from "@/lib/browser/paths";
import { lessonForRule } from "@/lib/lessons/lessons";

/** It opens in a new tab, so that whoever is in the middle of debugging keeps their place. */
export function LessonLink({ rule }: { rule: string }): ReactNode {
  const lesson = lessonForRule(rule);
  if (!lesson) return null;
  return (
    <a href={lessonPath(lesson.slug)} target="_blank" rel="noreferrer" className="underline underline-offset-2">
      Lesson: {lesson.title}
      <ArrowUpRight role="img" aria-label="(new tab)" size={12} className="ml-0.5 inline" />
    </a>
  );
}
