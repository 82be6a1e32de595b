import type { PromptRequest } from "@/lib/prompt/chat";
import { type Prompt, renderPrompt } from "@/lib/prompt/render-prompt";
import { readTemplateFiles } from "@/lib/prompt/sources/files";
import type { ChatTemplate } from "@/lib/prompt/template";
import { serve } from "./serve";

const api = {
  render: (request: PromptRequest, template: ChatTemplate): Prompt => renderPrompt(request, template, new Date()),
  readTemplateFiles,
};

export type PromptApi = typeof api;
serve(api);
