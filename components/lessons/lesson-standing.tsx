"use client";

import { Check } from "lucide-react";
import { type ReactNode, useSyncExternalStore } from "react";
import { storedProgress, wasCompleted } from "@/lib/browser/lesson-memory";
import { Badge } from "../ui/badge";

/** Another tab may finish a lesson, and the Back button may bring this page back as it was. */
function watchStorage(onChange: () => void): () => void {
  const listening = new AbortController();
  for (const type of ["storage", "pageshow"]) window.addEventListener(type, onChange, { signal: listening.signal });
  return () => listening.abort();
}

export function LessonStanding({ slug, stepCount }: { slug: string; stepCount: number }): ReactNode {
  const read = (): number | "completed" =>
    wasCompleted(slug) ? "completed" : (storedProgress(slug, stepCount)?.step ?? 0);
  const standing = useSyncExternalStore(watchStorage, read, () => 0);
  if (standing !== "completed") {
    return standing > 0 && <Badge tone="accent">{`Step ${standing + 1} of ${stepCount}`}</Badge>;
  }
  return (
    <Badge tone="good">
      <Check aria-hidden size={12} /> Completed
    </Badge>
  );
}
