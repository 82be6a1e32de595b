import clsx from "clsx";
import { type ReactNode, useState } from "react";
import type { Span } from "@/lib/json/span";
import type { Origin } from "@/lib/prompt/origins";
import type { Prompt } from "@/lib/prompt/render-prompt";
import { Button } from "../ui/button";
import { CodeView } from "../ui/code-view";
import { Sentence } from "../ui/notice";
import { Legend } from "./legend";
import { Painted } from "./painted";

export function PromptText({ prompt }: { prompt: Prompt }): ReactNode {
  const [singledOut, setSingledOut] = useState<Origin>();
  const [shown, setShown] = useState<{ prompt: Prompt; place?: Span }>();
  const mark = shown?.prompt === prompt ? shown.place : undefined;
  return (
    <>
      {prompt.remarks.length > 0 && (
        <ul aria-label="About this prompt" className="max-h-[35%] shrink-0 overflow-y-auto text-xs leading-relaxed">
          {prompt.remarks.map(({ message, isWarning, place }) => (
            <li
              key={message}
              className={clsx(
                "flex items-start gap-1 border-b py-1.5 pr-2 pl-3.5",
                isWarning ? "bg-warn-soft text-warn" : "text-muted",
              )}
            >
              <span className="wrap-anywhere flex-1">
                <Sentence>{message}</Sentence>
              </span>
              {place && (
                <Button tone="small" onClick={() => setShown({ prompt, place })}>
                  Show
                </Button>
              )}
            </li>
          ))}
        </ul>
      )}
      <CodeView
        label="Prompt text"
        text={prompt.text}
        isPlain
        mark={mark}
        paint={(span) => <Painted prompt={prompt} span={span} singledOut={singledOut} mark={mark} />}
        className="flex-1"
      />
      <Legend singledOut={singledOut} onChange={setSingledOut} />
    </>
  );
}
