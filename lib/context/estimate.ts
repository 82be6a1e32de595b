import { parseStrict } from "@/lib/json/source";
import type { WireId } from "@/lib/session/types";
import { toolInCaption } from "@/lib/wire/openai-chat/image-caption";
import { isToolLine, resultsInText } from "@/lib/wire/text-calls/as-text";
import { field, joinedText, type Message, type ResultPart, rootOf } from "@/lib/wire/transcript/message";
import { pairResults } from "@/lib/wire/transcript/pairing";
import { readTranscript, type Transcript } from "@/lib/wire/transcript/transcript";
import { settingsIn } from "@/lib/wire/transcript-settings";
import { type Family, familyOf } from "./families";
import { IMAGE_TOKENS, PartEstimator, type Unknown } from "./part-estimate";
import { type Split, sumOf } from "./split";
import { estimateTool, isDeferred } from "./tool-estimate";

export interface RequestEstimate {
  split: Split;
  /** The part of `split.tools` that is the provider's own instructions. */
  toolPrompt: number;
  /** The history after its opening system messages. */
  items: ItemEstimate[];
  /** The most that the request lets the model write. */
  outputLimit?: number;
  unknowns: Unknown[];
}

/** One item of the request's history. */
export interface ItemEstimate {
  role: Message["role"];
  /** Its results included. */
  tokens: number;
  /** The start of its text. */
  gist: string;
  /** The names of the tools that it calls. */
  calls: string[];
  results: { name: string; tokens: number }[];
}

const GIST_LENGTH = 80;

/** The input tokens of any request body. `model` applies if the body names none. It throws if that is not JSON. */
export function estimateRequest(wire: WireId, model: string, bodyText: string): RequestEstimate {
  const { source, problem } = parseStrict(bodyText);
  if (problem) throw new Error(`The request is not JSON: ${problem.message}.`);
  return estimateTranscript(readTranscript(wire, source), familyOf(wire, source.at("model")?.string ?? model));
}

export function estimateTranscript(transcript: Transcript, family: Family): RequestEstimate {
  const { body, tools = [], builtInTools } = transcript;
  const estimator = new PartEstimator(family);
  const items = estimateItems(transcript, estimator);
  const results = sumOf(items.flatMap((item) => item.results.map(({ tokens }) => tokens)));
  const { toolChoice, maxTokens } = settingsIn(transcript);
  const forcing = toolChoice === "required" || typeof toolChoice === "object" ? family.forcing : 0;
  const toolPrompt = tools.length + builtInTools.length > 0 ? family.toolPrompt + forcing : 0;
  const definitions = [...tools, ...builtInTools].map(({ source }) => estimateTool(source, family));
  const system = estimateSystem(transcript, estimator);
  // Without a tools API, the definitions are lines of the system prompt.
  const toolLines = transcript.system.split("\n").filter(isToolLine);
  const inSystem = Math.min(system, estimator.text(toolLines.join("\n")));
  const split = {
    tools: toolPrompt + sumOf(definitions) + inSystem,
    system: system - inSystem,
    messages: (items.length > 0 ? family.perRequest : 0) + sumOf(items.map(({ tokens }) => tokens)) - results,
    results,
  };

  const { unknowns } = estimator;
  if (builtInTools.length > 0 || tools.some(({ source }) => isDeferred(source))) unknowns.add("provider-tools");
  const root = rootOf(body);
  if (field(root, "previous_response_id", "conversation", "prompt", "cachedContent", "cached_content"))
    unknowns.add("server-state");
  return { split, toolPrompt, items, outputLimit: maxTokens, unknowns: [...unknowns] };
}

/** A schema for the answer is written into the system message. */
function estimateSystem({ body, system }: Transcript, estimator: PartEstimator): number {
  const schema =
    body.at("response_format", "json_schema", "schema") ??
    body.at("text", "format", "schema") ??
    body.at("output_config", "format", "schema");
  const tokens = estimator.text(system) + estimator.text(schema?.compact ?? "");
  return tokens > 0 ? estimator.family.perMessage + tokens : 0;
}

const isResult = (part: Message["parts"][number]): part is ResultPart => part.kind === "result";

function estimateItems({ messages, leadCount }: Transcript, estimator: PartEstimator): ItemEstimate[] {
  const { perMessage } = estimator.family;
  const history = messages.slice(leadCount);
  const callOf = pairResults(history);
  // Providers drop the reasoning that came before the user last spoke.
  const lastQuestion = history.findLastIndex(isQuestion);
  return history.map(({ role, parts }, position) => {
    const carried = role === "user" ? resultsCarriedBy(parts, estimator) : [];
    const results = parts.filter(isResult).map((part) => ({
      name: callOf.get(part)?.name ?? part.name ?? "",
      tokens: perMessage + estimator.content(part),
    }));
    const others = parts.filter((part) => !isResult(part));
    const continues = results.length > 0 || (role === "assistant" && history[position - 1]?.role === "assistant");
    const content = sumOf(others.map((part) => estimator.content(part)));
    const reasoning = position > lastQuestion ? sumOf(others.map((part) => estimator.reasoning(part))) : 0;
    return {
      role,
      tokens: (continues ? 0 : perMessage) + content + reasoning + sumOf(results.map(({ tokens }) => tokens)),
      gist: joinedText(parts).trimStart().slice(0, GIST_LENGTH),
      calls: parts.flatMap((part) => (part.kind === "call" ? [part.name] : [])),
      results: [...results, ...carried],
    };
  });
}

function isQuestion({ role, parts }: Message): boolean {
  return role === "user" && !parts.some(isResult) && captionedImages(parts).length === 0;
}

/** The tool of each image that Chat Completions had no room for in its result. */
function captionedImages(parts: Message["parts"]): string[] {
  return parts.flatMap((part, position) => {
    const isCaption = part.kind === "text" && parts[position + 1]?.kind === "image";
    return (isCaption ? toolInCaption(part.text) : undefined) ?? [];
  });
}

/** What travels as a user's message although a tool returned it. */
function resultsCarriedBy(parts: Message["parts"], estimator: PartEstimator): ItemEstimate["results"] {
  const written = resultsInText(joinedText(parts));
  if (written.length === 0) return captionedImages(parts).map((name) => ({ name, tokens: IMAGE_TOKENS }));
  // Without a tools API, nothing says which result an image belongs to.
  const ofImages = IMAGE_TOKENS * parts.filter(({ kind }) => kind === "image").length;
  return written.map(({ name, text }, position) => ({
    name,
    tokens: estimator.text(text) + (position === 0 ? ofImages : 0),
  }));
}
