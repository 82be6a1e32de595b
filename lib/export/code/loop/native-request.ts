import type { JsonSource } from "@/lib/json/source";
import { dictionary, isObject, type JsonObject } from "@/lib/json/value";
import { RawJson } from "@/lib/json/write";
import { ANTHROPIC_VERSION } from "@/lib/models/api-headers";
import type { HeaderList, WireId } from "@/lib/session/types";
import type { ToolDefinition } from "@/lib/wire/tool-definition";
import { WRITERS } from "@/lib/wire/writers";
import type { Note } from "../kinds";
import type { CodeWriter } from "../syntax/code-writer";
import { isFromSettings, type LoopPlan } from "./plan";
import { keyCode } from "./target";

/** A request in the terms of a provider's own SDK, in either language. */
export interface NativeRequest {
  /** What the SDK has a parameter for, without a forced tool choice. For Gemini, these are members of `config`. */
  settings: [name: string, value: JsonSource][];
  /** What goes into the body untouched. Undefined if there is nothing. */
  extraBody: JsonObject | undefined;
  /** For Gemini, the function declarations. */
  tools: unknown[];
  builtInTools: RawJson[];
  history: RawJson[];
}

const PARAMETERS: Record<WireId, string[]> = {
  "openai-chat": [
    ...["max_tokens", "max_completion_tokens", "temperature", "reasoning_effort"],
    ...["tool_choice", "parallel_tool_calls", "stream_options"],
  ],
  "openai-responses": [
    ...["max_output_tokens", "temperature", "reasoning", "store", "include"],
    ...["tool_choice", "parallel_tool_calls"],
  ],
  anthropic: ["max_tokens", "system", "thinking", "output_config", "tool_choice"],
  gemini: ["systemInstruction", "toolConfig"],
};
const GENERATION_PARAMETERS = ["maxOutputTokens", "temperature", "thinkingConfig"];
const GEMINI_TOOL_FIELDS = ["behavior", "response", "responseJsonSchema", "response_json_schema"];

export function nativeRequest(plan: LoopPlan, note: Note): NativeRequest {
  const { wire, fields, forced, transcript } = plan;
  const settings: NativeRequest["settings"] = [];
  const extraBody = dictionary();
  for (const [field, value] of fields) {
    if (field === forced?.field) continue;
    if (field === "generationConfig" && isPlainGeneration(plan, value)) settings.push(...value.members);
    else if (isParameter(plan, field, value)) settings.push([field, value]);
    else extraBody[field] = new RawJson(value.text);
  }
  if (wire === "anthropic" && !fields.has("max_tokens")) throw new Error("Anthropic's SDK needs `max_tokens`.");
  return {
    settings,
    extraBody: Object.keys(extraBody).length > 0 ? extraBody : undefined,
    tools: nativeTools(plan, note),
    builtInTools: transcript.builtInTools.map(({ source }) => new RawJson(source.text)),
    history: transcript.messages.map(({ source }) => new RawJson(source.text)),
  };
}

function isParameter(plan: LoopPlan, field: string, value: JsonSource): boolean {
  if (plan.wire === "anthropic" && field === "max_tokens") return true;
  // Only the beta client has a type for this.
  if (value.type === "object" && value.at("block_binding")) return false;
  return PARAMETERS[plan.wire].includes(field) && isFromSettings(plan, field, value);
}

function isPlainGeneration(plan: LoopPlan, value: JsonSource): boolean {
  const isKnown = value.members.every(([name]) => GENERATION_PARAMETERS.includes(name));
  return plan.wire === "gemini" && isKnown && isFromSettings(plan, "generationConfig", value);
}

function nativeTools({ wire, tools }: LoopPlan, note: Note): unknown[] {
  const definitions = tools.map(({ definition }) => (wire === "gemini" ? forGoogleSdk(definition, note) : definition));
  const written = WRITERS[wire].writeTools(definitions, note);
  const [group] = written;
  return wire === "gemini" && isObject(group) ? (group.functionDeclarations as unknown[]) : written;
}

function forGoogleSdk(definition: ToolDefinition, note: Note): ToolDefinition {
  if (definition.geminiParameters) note("Schemas in Gemini's dialect are sent as JSON Schema, which can be validated.");
  const fields = definition.fields.filter(([field]) => {
    const isKnown = GEMINI_TOOL_FIELDS.includes(field);
    if (!isKnown) note(`\`${field}\` is left out of the tools that have it: Google's SDK has no such field.`);
    return isKnown;
  });
  return { ...definition, geminiParameters: undefined, fields };
}

const SAMPLING_FIELDS = ["temperature", "top_p", "top_k"];

/** The headers of the API version that the page speaks, where the SDK's newer one may be refused. The values are code. */
export function olderAnthropicHeaders(code: CodeWriter, { fields, target }: LoopPlan): HeaderList {
  if (target.isHome && !SAMPLING_FIELDS.some((field) => fields.has(field))) return [];
  code.note(
    `It asks for API version \`${ANTHROPIC_VERSION}\`, as the page does. The SDK's own is newer, and refuses \`temperature\`.`,
  );
  return [
    ["anthropic-version", code.string(ANTHROPIC_VERSION)],
    ["x-api-key", keyCode(code, target)],
  ];
}

/** The SDKs send what these hold to whichever host they call. */
export function leakingVariables({ wire, target }: LoopPlan): string[] {
  if (target.isHome || wire === "gemini") return [];
  return wire === "anthropic"
    ? ["ANTHROPIC_CUSTOM_HEADERS"]
    : ["OPENAI_ORG_ID", "OPENAI_PROJECT_ID", "OPENAI_CUSTOM_HEADERS"];
}

/** Without a time limit of its own, Anthropic's SDK refuses a long answer that is not streamed. */
export function needsLongTimeout({ streams, fields }: LoopPlan): boolean {
  return !streams && Number(fields.get("max_tokens")?.text) > 8192;
}
