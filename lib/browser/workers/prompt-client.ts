import type { Prompt, PromptRequest } from "@/lib/prompt/render-prompt";
import type { ChatTemplate } from "@/lib/prompt/template";
import { WorkerConnection } from "./connection";
import type { PromptApi } from "./prompt.worker";

const TIME_LIMIT_MS = 5000;
const EXTRA_MS_PER_CHARACTER = 0.003;

const worker = new WorkerConnection<PromptApi>(
  () => new Worker(new URL("./prompt.worker.ts", import.meta.url), { type: "module" }),
);
let last: Promise<unknown> = Promise.resolve();

export const startPromptWorker = (): Promise<void> => worker.call((api) => api.ready());

/** Nothing is done for a question that was withdrawn while it waited. Rejects with a message for the user. */
export function renderInWorker(request: PromptRequest, template: ChatTemplate, signal: AbortSignal): Promise<Prompt> {
  const limit = TIME_LIMIT_MS + request.body.length * EXTRA_MS_PER_CHARACTER;
  const tooSlow = `The template was stopped after ${Math.round(limit / 1000)} s. It may never end.`;
  return inTurn(async () => {
    await startPromptWorker();
    signal.throwIfAborted();
    return worker.callWithin(limit, tooSlow, (api) => api.render(request, template));
  });
}

export const readFilesInWorker = (files: File[]): Promise<ChatTemplate> =>
  inTurn(() => worker.call((api) => api.readTemplateFiles(files)));

/** So that ending a template takes no other task with it. */
function inTurn<Result>(task: () => Promise<Result>): Promise<Result> {
  const done = last.then(task);
  last = done.catch(() => undefined);
  return done;
}
