import { useEffect, useState } from "react";
import { renderInWorker } from "@/lib/browser/workers/prompt-client";
import type { PromptRequest } from "@/lib/prompt/chat";
import type { Prompt } from "@/lib/prompt/render-prompt";
import type { ChatTemplate } from "@/lib/prompt/template";

/** While the request is being edited, the last prompt from this template stays on screen. `request` has to be memoised. */
export function usePrompt(request: PromptRequest, template: ChatTemplate): Prompt | Error | undefined {
  const [last, setLast] = useState<{ template: ChatTemplate; outcome: Prompt | Error }>();
  useEffect(() => {
    const asking = new AbortController();
    const ask = async (): Promise<void> => {
      const outcome = await renderInWorker(request, template, asking.signal).catch((error: Error) => error);
      if (!asking.signal.aborted) setLast({ template, outcome });
    };
    ask();
    return () => asking.abort();
  }, [request, template]);
  return last?.template === template ? last.outcome : undefined;
}
