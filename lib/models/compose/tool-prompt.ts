import { FINAL_INTENT, type TextCalling } from "@/lib/session/calling";
import type { Settings } from "@/lib/session/types";
import { toolAsLine } from "@/lib/wire/text-calls/as-text";
import type { ToolDefinition } from "@/lib/wire/tool-definition";

const TOOL_PROMPTS = {
  prompted: `You can use these tools, one to a line:

{{tools}}

To use one, write its name and arguments as JSON, like this:

{{opener}}
{"name": "the tool's name", "arguments": {"a parameter": "its value"}}
{{closer}}

The next message will hold the result. Then tell the user what it says. If no tool is needed, just answer.`,

  structured: `Reply with one JSON object and nothing else. Its "intent" says what happens next.

To use a tool: {"intent": "the tool's name", "arguments": {"a parameter": "its value"}}
To answer the user: {"intent": "${FINAL_INTENT}", "message": "your answer"}

These are the tools, one to a line:

{{tools}}

After you use a tool, you will be sent its result.`,
};

/** The setting that holds each prompt once it has been edited. */
export const PROMPT_SETTINGS = { prompted: "promptedPrompt", structured: "structuredPrompt" } as const;

/** What the API's own settings would have enforced can now only be asked for. */
export const REQUESTS = {
  none: "Do not use a tool now.",
  required: "You must use a tool now.",
  named: "The only tool that you may use now is ",
  single: "Use one tool at a time.",
};

export const promptTemplateOf = (settings: Settings, kind: TextCalling["kind"]): string =>
  settings[PROMPT_SETTINGS[kind]] ?? TOOL_PROMPTS[kind];

/** The part of the system prompt that stands in for the tools API. */
export function toolPrompt(calling: TextCalling, settings: Settings, tools: ToolDefinition[]): string {
  const values: Record<string, string> = { ...calling, tools: tools.map(toolAsLine).join("\n") };
  const prompt = promptTemplateOf(settings, calling.kind).replace(
    /\{\{\s*(tools|opener|closer)\s*\}\}/g,
    (placeholder, name) => values[name] ?? placeholder,
  );
  return [prompt, ...requestsOf(settings)].join("\n");
}

function requestsOf({ toolChoice, parallelCalls }: Settings): string[] {
  const requests = parallelCalls === false ? [REQUESTS.single] : [];
  if (typeof toolChoice === "object") return [...requests, REQUESTS.required, `${REQUESTS.named}${toolChoice.name}.`];
  return toolChoice === "none" || toolChoice === "required" ? [...requests, REQUESTS[toolChoice]] : requests;
}
