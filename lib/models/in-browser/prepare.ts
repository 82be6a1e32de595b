import { asArray, asNumber, asObject, asString, type JsonObject } from "@/lib/json/value";
import { Refusal, type Runtime } from "./runtime";

/** A chat request as the text to be continued. */
export interface Prepared {
  completion: JsonObject & { prompt: string };
  /** The parameters of each tool that may be called, as JSON, by name. */
  schemas: Map<string, string>;
  /** How much of the prompt was cached. By the time that it is continued, all of it is. */
  promptDetails: unknown;
}

/** Fields that the prompt and the grammar stand for. */
const CHAT_FIELDS = ["messages", "tools", "tool_choice", "response_format", "logprobs", "top_logprobs"];
const SEEDS = 2 ** 31;

/**
 * llama.cpp's chat stream leaves out every token that its parser holds back: tags, a call's name and the stop token.
 * So chat is only asked what prompt and grammar it would use, which also leaves that prompt in its cache.
 */
export async function prepare(runtime: Runtime, request: JsonObject, signal: AbortSignal): Promise<Prepared> {
  refuseImages(request);
  const { tools, choice } = offeredTools(request);
  const trial = { ...request, tools, tool_choice: choice, stream: false, verbose: true };
  const unwanted = { logprobs: undefined, top_logprobs: undefined, response_format: undefined };
  const limits = { max_tokens: 1, max_completion_tokens: 1, n_predict: 1 };
  const answer = asObject(await runtime.chat({ ...trial, ...unwanted, ...limits }, signal));
  const told = asObject(answer.__verbose);
  const prompt = withoutOpener(asString(told.prompt) ?? "", runtime.addedOpener);
  const callable = choice === "none" ? [] : tools.map(functionOf);
  const schemas = new Map(callable.map(({ name, parameters }) => [String(name), JSON.stringify(parameters ?? {})]));
  if (schemas.size > 0 && ![...schemas.keys()].some((name) => prompt.includes(name))) {
    throw new Refusal("template_ignores_tools", `The chat template of ${runtime.name} leaves the tools out.`);
  }
  const settings = Object.entries(request).filter(([field]) => !CHAT_FIELDS.includes(field));
  const completion = {
    // With a seed, the same text can be predicted again.
    seed: Math.floor(Math.random() * SEEDS),
    ...Object.fromEntries(settings),
    ...constraints(request, asObject(told.generation_settings), runtime.vocabulary),
    n_probs: request.logprobs === true ? Math.max(1, asNumber(request.top_logprobs) ?? 1) : 0,
    prompt,
  };
  return { completion, schemas, promptDetails: asObject(answer.usage).prompt_tokens_details };
}

const functionOf = (tool: unknown): JsonObject => asObject(asObject(tool).function);

/** llama.cpp takes no named choice, so that tool is the only one offered, and a call is required. */
function offeredTools(request: JsonObject): { tools: unknown[]; choice: unknown } {
  const tools = asArray(request.tools);
  const { name } = functionOf(request.tool_choice);
  if (name === undefined) return { tools, choice: request.tool_choice };
  const named = tools.filter((tool) => functionOf(tool).name === name);
  if (named.length > 0) return { tools: named, choice: "required" };
  throw new Refusal("invalid_request", `The tool choice names "${name}", which is not among the tools.`);
}

function refuseImages({ messages }: JsonObject): void {
  const parts = asArray(messages).flatMap((message) => asArray(asObject(message).content));
  if (parts.every((part) => asObject(part).type === "text")) return;
  throw new Refusal("invalid_request", "A model in this browser reads only text, and a message holds something else.");
}

/** The prompt is told with the token that will be added to it again. */
function withoutOpener(prompt: string, opener: string | undefined): string {
  return opener && prompt.startsWith(opener) ? prompt.slice(opener.length) : prompt;
}

function constraints(request: JsonObject, used: JsonObject, vocabulary: string[]): JsonObject {
  const shared = {
    stop: used.stop,
    preserved_tokens: asArray(used.preserved_tokens).map((id) => vocabulary[Number(id)]),
  };
  const format = asObject(request.response_format);
  if (format.type === "json_schema" || format.type === "json_object") {
    return { ...shared, json_schema: asObject(format.json_schema).schema ?? { type: "object" } };
  }
  const { grammar, grammar_lazy, grammar_triggers, generation_prompt } = used;
  if (typeof grammar !== "string" || grammar === "") return shared;
  return { ...shared, grammar: afterPrompt(grammar, String(generation_prompt)), grammar_lazy, grammar_triggers };
}

/** Chat's grammar starts with the words that open the assistant's turn, which the prompt already ends with. */
function afterPrompt(grammar: string, opening: string): string {
  return grammar.replace(/^root ::= "((?:[^"\\]|\\.)*)"/m, (rule, literal: string) =>
    JSON.stringify(opening).startsWith(`"${literal}`) ? 'root ::= ""' : rule,
  );
}
