import { asNumber, asObject, asString, type JsonObject, tryParse } from "@/lib/json/value";
import type { Settings } from "@/lib/session/types";
import { openAiToolChoice, type ToolChoiceView } from "./request-view";
import type { Transcript } from "./transcript/transcript";

type Stated = Pick<Settings, "stream" | "toolChoice" | "parallelCalls" | "maxTokens" | "temperature">;

export const LIMIT_FIELDS = ["max_tokens", "max_completion_tokens", "max_output_tokens"];

/** The settings of a request that the model dialog has a field for. */
export function settingsIn({ wire, body }: Pick<Transcript, "wire" | "body">): Stated {
  const field = (name: string): unknown => tryParse(body.at(name)?.compact ?? "");
  const generation = asObject(field("generationConfig"));
  const limit = asNumber(generation.maxOutputTokens ?? LIMIT_FIELDS.map(field).find(Boolean));
  const choice = field("tool_choice");
  const disablesParallel = asObject(choice).disable_parallel_tool_use;
  const parallel = typeof disablesParallel === "boolean" ? !disablesParallel : field("parallel_tool_calls");
  const temperature = asNumber(generation.temperature ?? field("temperature"));
  const stated = {
    // Gemini says it in the URL.
    stream: wire === "gemini" || field("stream") === true,
    toolChoice: toolChoiceOf(choice, asObject(asObject(field("toolConfig")).functionCallingConfig)),
    parallelCalls: typeof parallel === "boolean" ? parallel : undefined,
    maxTokens: Number.isSafeInteger(limit) && Number(limit) > 0 ? limit : undefined,
    temperature: Number.isFinite(temperature) ? temperature : undefined,
  };
  return Object.fromEntries(Object.entries(stated).filter(([, value]) => value !== undefined)) as Stated;
}

const MODES = new Map<unknown, ToolChoiceView["mode"]>([
  ["auto", "auto"],
  ["none", "none"],
  ["any", "required"],
  ["required", "required"],
]);

function toolChoiceOf(choice: unknown, geminiConfig: JsonObject): Settings["toolChoice"] {
  const mode = MODES.get(asString(geminiConfig.mode ?? asObject(choice).type ?? choice)?.toLowerCase());
  if (mode) return mode;
  const { names = [] } = asObject(choice).type === "allowed_tools" ? {} : openAiToolChoice(choice);
  return names[0] === undefined ? undefined : { name: names[0] };
}
