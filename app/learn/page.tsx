import type { Metadata } from "next";
import type { ReactNode } from "react";
import { LessonIndex } from "@/components/lessons/lesson-index";

export const metadata: Metadata = {
  title: "Learn tool calling · Toolfiddle",
  description: "Short lessons on LLM tool calling, each a real session that needs no key.",
};

export default function Page(): ReactNode {
  return <LessonIndex />;
}
