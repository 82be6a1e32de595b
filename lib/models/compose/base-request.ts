import { type JsonSource, parseStrict } from "@/lib/json/source";
import { isObject, type JsonObject } from "@/lib/json/value";
import { RawJson } from "@/lib/json/write";
import { asCode, listOf } from "@/lib/schema/wording";
import { HISTORY_FIELDS, WIRE_NAMES } from "@/lib/wire/formats";
import type { NoteChange } from "@/lib/wire/request-writer";
import { definitionFrom, type ToolDefinition } from "@/lib/wire/tool-definition";
import { readTranscript, type Transcript } from "@/lib/wire/transcript/transcript";
import { LIMIT_FIELDS, settingsIn } from "@/lib/wire/transcript-settings";
import { isSameDefinition } from "../setup-drift";
import type { RequestPlan } from "./plan";

// A request that was imported or edited stays as it was, apart from what the user has changed in the session since.

const SYSTEM_FIELDS = ["system", "instructions", "systemInstruction", "system_instruction"];
/** The session holds these, and so they carry over to another format. */
const CARRIED_FIELDS = new Set([
  ...Object.values(HISTORY_FIELDS),
  ...SYSTEM_FIELDS,
  ...LIMIT_FIELDS,
  ...["model", "tools", "functions", "stream", "temperature", "tool_choice", "toolConfig", "parallel_tool_calls"],
]);

/** The fields of a base request that the session has no place for. */
export function otherFields(body: JsonSource): string[] {
  return body.members.flatMap(([field, value]) => {
    if (field !== "generationConfig") return CARRIED_FIELDS.has(field) ? [] : [field];
    const others = value.members.filter(([name]) => name !== "temperature" && name !== "maxOutputTokens");
    return others.map(([name]) => `${field}.${name}`);
  });
}

/** Undefined if there is none, or it is in another format. */
export function readBase({ baseRequest, connection }: RequestPlan, note: NoteChange): Transcript | undefined {
  const body = baseRequest && parseStrict(baseRequest.body).source;
  if (!baseRequest || body?.type !== "object") return undefined;
  const base = readTranscript(baseRequest.wire, body);
  const fields = listOf(otherFields(body).map(asCode), "and");
  if (base.wire === connection.wire) {
    if (fields) note(`Kept from the request that you imported or edited: ${fields}.`);
    return base;
  }
  if (fields) note(`Left out, since they were written for ${WIRE_NAMES[base.wire]}: ${fields}.`);
  if (base.builtInTools.length > 0) note("The provider's own tools, such as web search, are left out.");
  return undefined;
}

/** The plan as it stood when the request came in. */
export function planOfBase(plan: RequestPlan, base: Transcript): RequestPlan {
  return { ...plan, settings: settingsIn(base), system: base.system, replySchema: undefined };
}

/** The base's fields, changed wherever the AI SDK writes the present plan otherwise than it writes the base's own. */
export function onBase(base: Transcript, plan: RequestPlan, then: JsonObject, now: JsonObject): JsonObject {
  const body = withChanges(base.body, then, now);
  const historyField = HISTORY_FIELDS[base.wire];
  if (now.model !== undefined && now.model !== base.body.at("model")?.string) body.model = now.model;
  const isSystemKept = plan.system === base.system;
  body[historyField] = isSystemKept ? base.messages.map(({ source }) => new RawJson(source.text)) : now[historyField];
  const replaced = [
    ...(isSystemKept ? [] : SYSTEM_FIELDS),
    ...(plan.settings.maxTokens === settingsIn(base).maxTokens ? [] : LIMIT_FIELDS),
    ...(plan.tools.length > 0 || hasSameTools(base, plan.tools)
      ? []
      : ["tool_choice", "toolConfig", "parallel_tool_calls"]),
    ...(plan.settings.stream === settingsIn(base).stream ? [] : ["stream_options"]),
  ];
  for (const field of replaced) body[field] = now[field];
  return body;
}

function withChanges(base: JsonSource, then: JsonObject, now: JsonObject): JsonObject {
  const body: JsonObject = base.rawMembers;
  for (const field of new Set([...Object.keys(then), ...Object.keys(now)])) {
    const [kept, before = {}, after] = [base.at(field), then[field], now[field]];
    if (JSON.stringify(then[field]) === JSON.stringify(after)) continue;
    const isGroup = field === "generationConfig" && kept?.type === "object" && isObject(before);
    body[field] = isGroup ? withChanges(kept, before, isObject(after) ? after : {}) : after;
  }
  return body;
}

export function hasSameTools({ tools = [] }: Transcript, offered: ToolDefinition[]): boolean {
  return (
    tools.length === offered.length &&
    tools.every(({ source }, position) => isSameDefinition(definitionFrom(source).definition, offered[position]))
  );
}
