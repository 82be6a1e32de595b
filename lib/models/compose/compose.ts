import { parseTyped } from "@/lib/json/source";
import { asArray, asObject, type JsonObject } from "@/lib/json/value";
import { writeJson } from "@/lib/json/write";
import type { HeaderList, WireId } from "@/lib/session/types";
import { anthropicWriter } from "@/lib/wire/anthropic/write-request";
import { geminiWriter } from "@/lib/wire/gemini/write-request";
import { chatWriter } from "@/lib/wire/openai-chat/write-request";
import { responsesWriter } from "@/lib/wire/openai-responses/write-request";
import type { NoteChange, RequestWriter } from "@/lib/wire/request-writer";
import { droppingStaleThinking } from "./bound-thinking";
import { withExtraFields } from "./extra-body";
import type { RequestPlan } from "./plan";
import { sdkRequest } from "./sdk-request";
import { reportSettings } from "./settings-report";

/** A request that holds no secret yet. */
export interface ComposedRequest {
  /** Relative to the base URL. */
  path: string;
  /** With a placeholder where the key goes. */
  headers: HeaderList;
  body: string;
  changes: string[];
}

const WRITERS: Record<WireId, RequestWriter> = {
  "openai-chat": chatWriter,
  "openai-responses": responsesWriter,
  anthropic: anthropicWriter,
  gemini: geminiWriter,
};

export async function composeRequest(plan: RequestPlan): Promise<ComposedRequest> {
  const { settings, connection } = plan;
  const changes = new Set(plan.changes);
  const note: NoteChange = (change) => changes.add(change);
  const sdk = await sdkRequest(plan);
  for (const warning of sdk.warnings) note(`AI SDK: ${warning}`);

  let body = withSettingsRestored(sdk.body, plan);
  const extra = parseTyped(settings.extraBody ?? "").source;
  const untouchedByExtras = Object.entries(body).filter(([field]) => !extra?.at(field));
  reportSettings(plan, Object.fromEntries(untouchedByExtras), note);

  const writer = WRITERS[connection.wire];
  const systemMessages = asArray(body[writer.historyField]).slice(0, -1);
  body[writer.historyField] = [...systemMessages, ...plan.history.flatMap((entry) => writer.writeEntry(entry, note))];
  if (plan.tools.length > 0) body.tools = writer.writeTools(plan.tools, note);
  let { headers } = sdk;
  if (plan.hasStaleThinking) ({ body, headers } = droppingStaleThinking({ body, headers }, note));
  if (extra) body = withExtraFields(body, extra);

  const path = settings.stream ? sdk.path : sdk.path.replace(":streamGenerateContent?alt=sse", ":generateContent");
  return { path, headers, body: writeJson(body), changes: [...changes] };
}

/** Undoes what the SDK does only because it was asked to stream, or because it does not know the model. */
function withSettingsRestored(sdkBody: JsonObject, { settings, connection, tools }: RequestPlan): JsonObject {
  const body = { ...sdkBody };
  if (!settings.stream) {
    body.stream = undefined;
    body.stream_options = undefined;
  }
  if (Object.keys(asObject(body.generationConfig)).length === 0) body.generationConfig = undefined;
  if (connection.wire === "openai-responses" && settings.reasoning) body.reasoning ??= { effort: settings.reasoning };
  // For "none" the SDK takes Anthropic's tools away instead, which changes the prompt.
  if (connection.wire === "anthropic" && settings.toolChoice === "none" && tools.length > 0) {
    body.tool_choice = { type: "none" };
  }
  return body;
}
