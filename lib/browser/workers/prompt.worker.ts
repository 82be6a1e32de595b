import { expose } from "comlink";
import { type Prompt, type PromptRequest, renderPrompt } from "@/lib/prompt/render-prompt";
import type { ChatTemplate } from "@/lib/prompt/template";

const api = {
  ready: (): void => undefined,
  render: (request: PromptRequest, template: ChatTemplate): Prompt => renderPrompt(request, template, new Date()),
};

export type PromptApi = typeof api;
expose(api);
