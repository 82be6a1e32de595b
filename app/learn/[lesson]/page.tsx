import type { Metadata } from "next";
import type { ReactNode } from "react";
import { LessonPlayground } from "@/components/lessons/lesson-playground";
import { findLesson, LESSONS, titleOf } from "@/lib/lessons/lessons";

export const dynamicParams = false;

export function generateStaticParams(): { lesson: string }[] {
  return LESSONS.map(({ slug }) => ({ lesson: slug }));
}

export async function generateMetadata({ params }: { params: Promise<{ lesson: string }> }): Promise<Metadata> {
  const lesson = findLesson((await params).lesson);
  return lesson ? { title: `${titleOf(lesson)} · Toolfiddle`, description: lesson.summary } : {};
}

export default function Page(): ReactNode {
  return <LessonPlayground />;
}
