import { findProvider } from "@/lib/models/providers";
import type { WireId } from "@/lib/session/types";
import type { Pasted } from "./pasted";
import { declarationsOf, isResponsesItem, typeOf } from "./shapes";
import { providerOfModel } from "./target";

export interface RequestSigns {
  /** The object around the messages, if there is one. */
  body?: Pasted;
  messages: Pasted[];
  tools: Pasted[];
  /** The format of the response that it got. */
  answeredIn?: WireId;
  provider?: string;
}

const ANTHROPIC_FIELDS = ["system", "stop_sequences", "anthropic_version", "anthropic_beta", "betas", "output_config"];
const CHAT_FIELDS = [
  "max_completion_tokens",
  "response_format",
  "stream_options",
  "parallel_tool_calls",
  "reasoning_effort",
  "frequency_penalty",
  "presence_penalty",
  "functions",
  "seed",
  "stop",
  "n",
];
const MCP_FIELDS = ["annotations", "icons", "meta"];
const ANTHROPIC_BLOCKS = /^(thinking|redacted_thinking|document|\w+_tool_(use|result))$/;

/** The format that a tool's shape belongs to. MCP's shape and a plain name with parameters belong to none. */
export function wireOfTool(tool: Pasted): WireId | undefined {
  if (declarationsOf(tool)) return "gemini";
  if (tool.field("function")) return "openai-chat";
  // MCP's Python SDK spells the schema's field as Anthropic does.
  if (tool.field("input_schema")) return MCP_FIELDS.some((name) => tool.members.has(name)) ? undefined : "anthropic";
  return typeOf(tool) === "function" ? "openai-responses" : undefined;
}

/** For messages that came without the field that would name their format. */
export function wireOfList(signs: RequestSigns): WireId {
  const { messages, tools, answeredIn } = signs;
  if (messages.some((message) => message.field("parts"))) return "gemini";
  const hasTypedText = partsOf(messages).some((part) => /^(in|out)put_(text|image|file)$/.test(typeOf(part)));
  if (hasTypedText || messages.some(isResponsesItem)) return "openai-responses";
  const isChats = messages.some((message) => message.field("tool_calls", "tool_call_id"));
  const suitsResponses = answeredIn === "openai-responses" || tools.map(wireOfTool).includes("openai-responses");
  return suitsResponses && !isChats ? "openai-responses" : chatOrAnthropic(signs);
}

const partsOf = (messages: Pasted[]): Pasted[] => messages.flatMap((message) => message.list("content"));

/** Both keep `messages`. A sign of one format in a body of the other is a fault, so each kind of sign is weighed. */
export function chatOrAnthropic({ body, messages, tools, answeredIn, provider }: RequestSigns): WireId {
  const parts = partsOf(messages);
  const hasPart = (type: string): boolean => parts.some((part) => typeOf(part) === type);
  const hasRole = (...roles: string[]): boolean => messages.some((one) => roles.includes(one.string("role") ?? ""));
  const toolWires = new Set(tools.map(wireOfTool));
  const model = body?.string("model");
  const maker = providerOfModel(model);
  const servedWires = findProvider(provider ?? "")?.wires;
  const choice = body?.field("tool_choice");

  const signs: [weight: number, forAnthropic: unknown, forChat: unknown][] = [
    [6, answeredIn === "anthropic", answeredIn === "openai-chat"],
    [3, servedWires?.includes("anthropic"), servedWires?.includes("openai-chat")],
    [3, maker === "anthropic", maker !== "anthropic" && (maker || model?.includes("/"))],
    [3, body?.field(...ANTHROPIC_FIELDS), body?.field(...CHAT_FIELDS)],
    // Anthropic requires `max_tokens`.
    [2, false, model && !body?.field("max_tokens", "maxTokens")],
    [2, toolWires.has("anthropic"), toolWires.has("openai-chat")],
    [2, hasPart("tool_use"), messages.some((message) => message.field("tool_calls", "toolCalls", "function_call"))],
    [2, hasPart("tool_result"), hasRole("tool", "function")],
    [1, parts.some((part) => ANTHROPIC_BLOCKS.test(typeOf(part)) || part.field("source")), hasPart("image_url")],
    [1, parts.some((part) => part.string("id", "tool_use_id")?.startsWith("toolu_")), hasRole("system", "developer")],
    [1, choice && /^(auto|any|tool|none)$/.test(typeOf(choice)), choice?.source.string ?? choice?.field("function")],
  ];
  let lead = 0;
  for (const [weight, forAnthropic, forChat] of signs) lead += (forAnthropic ? weight : 0) - (forChat ? weight : 0);
  return lead > 0 ? "anthropic" : "openai-chat";
}
