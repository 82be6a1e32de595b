import { oneAtATime } from "@/lib/loop/one-at-a-time";
import type { PromptRequest } from "@/lib/prompt/chat";
import type { Prompt } from "@/lib/prompt/render-prompt";
import type { ChatTemplate } from "@/lib/prompt/template";
import { WorkerConnection } from "./connection";
import type { PromptApi } from "./prompt.worker";

const TIME_LIMIT_MS = 5000;
const EXTRA_MS_PER_CHARACTER = 0.003;
/** Most renderings finish sooner than a new worker would start. */
const WITHDRAWN_GRACE_MS = 200;

const worker = new WorkerConnection<PromptApi>(
  () => new Worker(new URL("./prompt.worker.ts", import.meta.url), { type: "module" }),
);
/** So that ending a template takes no other task with it. */
const inTurn = oneAtATime();

export const startPromptWorker = (): Promise<void> => worker.ready();

/** A question that is withdrawn does not hold up the next. Rejects with a message for the user. */
export function renderInWorker(request: PromptRequest, template: ChatTemplate, signal: AbortSignal): Promise<Prompt> {
  const limit = TIME_LIMIT_MS + request.body.length * EXTRA_MS_PER_CHARACTER;
  const tooSlow = `The template was stopped after ${Math.round(limit / 1000)} s. It may never end.`;
  return inTurn(async () => {
    await startPromptWorker();
    signal.throwIfAborted();
    let ending: ReturnType<typeof setTimeout> | undefined;
    const endSoon = (): void => {
      ending = setTimeout(() => worker.end(signal.reason), WITHDRAWN_GRACE_MS);
    };
    signal.addEventListener("abort", endSoon);
    try {
      return await worker.callWithin(limit, tooSlow, (api) => api.render(request, template));
    } finally {
      signal.removeEventListener("abort", endSoon);
      clearTimeout(ending);
    }
  });
}

export const readFilesInWorker = (files: File[]): Promise<ChatTemplate> =>
  inTurn(() => worker.call((api) => api.readTemplateFiles(files)));
