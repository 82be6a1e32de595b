"use client";

import type { ReactNode } from "react";
import { boot } from "@/lib/browser/boot";
import { openLesson } from "@/lib/browser/lesson-store";
import { LEARN_PATH } from "@/lib/browser/paths";
import { findLesson } from "@/lib/lessons/lessons";
import { Shell } from "../shell/shell";
import { LessonPanel } from "./lesson-panel";

if (typeof window !== "undefined") {
  const lesson = findLesson(location.pathname.slice(LEARN_PATH.length).split("/")[0]);
  boot(lesson && (() => openLesson(lesson)));
}

export function LessonPlayground(): ReactNode {
  return <Shell lesson={<LessonPanel />} />;
}
