import type { ReactNode } from "react";
import { lessonPath, PLAYGROUND_PATH } from "@/lib/browser/paths";
import { LESSONS, numberOf } from "@/lib/lessons/lessons";
import { LessonStanding } from "./lesson-standing";

export function LessonIndex(): ReactNode {
  return (
    <>
      <header className="flex h-[45px] items-center justify-between border-b px-3.5">
        <span className="font-bold text-[15px] tracking-tight">Toolfiddle</span>
        <a href={PLAYGROUND_PATH} className="rounded-md px-2 py-1.5 text-sm hover:bg-raised">
          Playground
        </a>
      </header>
      <main className="mx-auto max-w-4xl space-y-6 px-5 py-8 sm:py-12">
        <div className="space-y-2">
          <h1 className="font-semibold text-2xl tracking-tight">Learn tool calling</h1>
          <p className="text-[15px] leading-relaxed">
            Tools are text in a prompt. A call is text that a model predicts. The code in between decides everything.
          </p>
          <p className="max-w-2xl text-muted text-sm leading-relaxed">
            Each lesson is a real session and takes about three minutes. It works offline on the simulated model, which
            is a small program and not a language model, and you can run it again on a real one. Your own sessions are
            left as they are.
          </p>
        </div>
        <ol aria-label="Lessons" className="grid gap-2.5 sm:grid-cols-2">
          {LESSONS.map((lesson) => (
            <li key={lesson.slug}>
              <a
                href={lessonPath(lesson.slug)}
                className="flex h-full gap-3 rounded-lg border p-3 hover:border-edge hover:bg-sunken"
              >
                <span className="w-5 shrink-0 text-right font-semibold text-accent tabular-nums">
                  {numberOf(lesson)}
                </span>
                <span className="min-w-0 flex-1">
                  <span className="flex justify-between gap-2 font-semibold">
                    {lesson.title} <LessonStanding slug={lesson.slug} stepCount={lesson.steps.length} />
                  </span>
                  <span className="mt-0.5 block text-muted text-sm">{lesson.summary}</span>
                </span>
              </a>
            </li>
          ))}
        </ol>
        <p className="max-w-2xl text-muted text-sm leading-relaxed">
          <span className="font-semibold text-ink">Teaching a class?</span> Pin notes to the turns of any session, and
          share it. Its link plays them as a guided tour.
        </p>
      </main>
    </>
  );
}
