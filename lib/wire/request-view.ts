import { asArray, asObject, asString, isObject, type JsonObject } from "@/lib/json/value";

/** What a request asks of a model, whichever format it came in. */
export interface RequestView {
  model: string;
  stream: boolean;
  system: string;
  history: HistoryItem[];
  tools: OfferedTool[];
  toolChoice: ToolChoiceView;
  parallelCalls: boolean;
  maxTokens?: number;
  wantsReasoning: boolean;
  /** Chat Completions alone: usage is wanted in a last frame of its own. */
  wantsUsageFrame?: boolean;
}

export interface OfferedTool {
  name: string;
  description: string;
  schema: unknown;
}

export interface ToolChoiceView {
  mode: "auto" | "none" | "required";
  /** Only these tools may be called. */
  names?: string[];
}

export type HistoryItem = { kind: "user" | "assistant"; text: string } | PastCall | PastResult;

export interface PastCall {
  kind: "call";
  id?: string;
  name: string;
  argumentsText: string;
}

export interface PastResult {
  kind: "result";
  id?: string;
  name?: string;
  text: string;
  /** The format's own error flag is set. The OpenAI formats have none. */
  isError: boolean;
  /** How many images come with it. */
  images?: number;
}

export const countParts = (content: unknown, type: string): number =>
  asArray(content).filter((part) => asObject(part).type === type).length;

/** Content is a string or a list of parts in every format. Parts without text, such as images, are left out. */
export function textOf(content: unknown): string {
  if (typeof content === "string") return content;
  return asArray(content)
    .flatMap((part) => asString(asObject(part).text) ?? [])
    .join("\n");
}

/** Nothing for a tool without a name, such as one that the provider runs itself. */
export function offeredTool(definition: JsonObject, schema: unknown): OfferedTool[] {
  const name = asString(definition.name);
  return name ? [{ name, description: asString(definition.description) ?? "", schema }] : [];
}

export const isSystemMessage = ({ role }: JsonObject): boolean => role === "system" || role === "developer";

/** Nothing for a message without text, such as one that only carries calls or results. */
export function spoken(isUser: boolean, text: string): HistoryItem[] {
  return text === "" ? [] : [{ kind: isUser ? "user" : "assistant", text }];
}

/** Chat nests a name under `function` and a subset under `allowed_tools`; Responses writes both flat. */
export function openAiToolChoice(choice: unknown): ToolChoiceView {
  if (!isObject(choice)) return { mode: choice === "none" || choice === "required" ? choice : "auto" };
  const namesOf = (tool: unknown): string[] => {
    const name = asString(asObject(asObject(tool).function ?? tool).name);
    return name === undefined ? [] : [name];
  };
  if (choice.type !== "allowed_tools") return { mode: "required", names: namesOf(choice) };
  const subset = asObject(choice.allowed_tools ?? choice);
  return { mode: subset.mode === "required" ? "required" : "auto", names: asArray(subset.tools).flatMap(namesOf) };
}
