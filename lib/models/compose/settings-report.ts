import { asObject, type JsonObject } from "@/lib/json/value";
import { RawJson } from "@/lib/json/write";
import type { NoteChange } from "@/lib/wire/request-writer";
import { LIMIT_FIELDS } from "@/lib/wire/transcript-settings";
import type { RequestPlan } from "./plan";

/** Fields that carry the session itself, or a setting whose fate the SDK reports. */
const EXPECTED_FIELDS = new Set([
  "model",
  "messages",
  "input",
  "contents",
  "system",
  "systemInstruction",
  "tools",
  "stream",
  "temperature",
  "parallel_tool_calls",
  "generationConfig",
]);

const SCHEMA_FIELDS = ["response_format", "text", "output_config"];

const REASONS: Record<string, string> = {
  max_tokens: "the API requires a limit, with room for any thinking budget",
  store: "the provider keeps nothing, and the whole history travels in each request",
  stream_options: "without it a stream reports no usage",
  include: "reasoning state has to come back to be sent on the next turn",
  reasoning_effort: "this model takes tools on this API only with reasoning off",
};

/** Lists each field of the body that the user did not ask for, and each setting that found no place in it. */
export function reportSettings(plan: RequestPlan, body: JsonObject, note: NoteChange): void {
  const { settings, tools, connection, replySchema } = plan;
  if (replySchema) note(schemaNote(replySchema, body));
  const isAskedFor = (field: string, value: unknown): boolean => {
    if (replySchema && SCHEMA_FIELDS.includes(field)) return true;
    if (LIMIT_FIELDS.includes(field)) return value === settings.maxTokens;
    if (field === "reasoning_effort") return value === settings.reasoning;
    if (field === "tool_choice") return settings.toolChoice !== undefined || settings.parallelCalls !== undefined;
    return field === "toolConfig"
      ? settings.toolChoice !== undefined && !isValidated(value)
      : EXPECTED_FIELDS.has(field);
  };
  const { thinkingConfig: config } = asObject(body.generationConfig);
  const thinkingConfig = config instanceof RawJson ? undefined : config;
  for (const [field, value] of Object.entries({ ...body, thinkingConfig })) {
    if (value === undefined || isAskedFor(field, value)) continue;
    const reason = REASONS[field] ?? "the AI SDK sets it for this model and these settings";
    note(`\`${field}: ${JSON.stringify(value)}\` is added: ${reason}.`);
  }
  if (tools.length === 0 && (settings.toolChoice !== undefined || settings.parallelCalls !== undefined)) {
    note("Tool choice and parallel calls are not sent, because no tool is switched on.");
  } else if (connection.wire === "gemini" && settings.parallelCalls !== undefined) {
    note("Parallel calls is not sent: Gemini has no such setting.");
  }
}

function schemaNote(schema: JsonObject, body: JsonObject): string {
  const field = [...SCHEMA_FIELDS, "generationConfig"].find((name) => body[name] !== undefined);
  const sent = JSON.stringify(body[field ?? ""]) ?? "";
  if (!sent.includes('"intent"'))
    return `\`${field}\` asks for JSON. This provider takes no schema, so only the prompt gives the shape.`;
  const adapted = sent.includes(JSON.stringify(schema))
    ? ""
    : " The AI SDK has adapted it to what this provider takes.";
  return `\`${field}\` holds the schema of the reply: the intents, and the tools' parameters.${adapted}`;
}

/** One strict tool switches a whole Gemini request to this mode. */
const isValidated = (toolConfig: unknown): boolean =>
  asObject(asObject(toolConfig).functionCallingConfig).mode === "VALIDATED";
