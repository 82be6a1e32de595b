import { parseTyped } from "@/lib/json/source";
import { asArray, asObject, type JsonObject } from "@/lib/json/value";
import { RawJson, writeJson } from "@/lib/json/write";
import type { HeaderList } from "@/lib/session/types";
import { HISTORY_FIELDS } from "@/lib/wire/formats";
import type { NoteChange } from "@/lib/wire/request-writer";
import { WRITERS } from "@/lib/wire/writers";
import { hasSameTools, onBase, planOfBase, readBase } from "./base-request";
import { droppingStaleThinking } from "./bound-thinking";
import { withExtraFields } from "./extra-body";
import { withLogprobs } from "./logprobs";
import type { RequestPlan } from "./plan";
import { type SdkRequest, sdkRequest } from "./sdk-request";
import { reportSettings } from "./settings-report";
import { withToolsAsText } from "./text-calling";
import { withThinkingSwitch } from "./thinking-switch";
import { writeHistory } from "./write-history";

/** A request that holds no secret yet. */
export interface ComposedRequest {
  /** Relative to the base URL. */
  path: string;
  /** With a placeholder where the key goes. */
  headers: HeaderList;
  body: string;
  changes: string[];
}

export async function composeRequest(asked: RequestPlan): Promise<ComposedRequest> {
  const plan = withToolsAsText(asked);
  const { settings, connection } = plan;
  const changes = new Set(plan.changes);
  const note: NoteChange = (change) => changes.add(change);
  const sdk = await composeSettings(plan);
  const base = readBase(plan, note);
  const baseSdk = base && (await composeSettings(planOfBase(plan, base)));
  for (const warning of sdk.warnings) if (!baseSdk?.warnings.includes(warning)) note(`AI SDK: ${warning}`);

  let { body, headers } = sdk;
  const extra = parseTyped(settings.extraBody ?? "").source;
  if (base && baseSdk) body = onBase(base, plan, baseSdk.body, body);
  const modelThen = base?.body.at("model")?.string;
  if (modelThen && typeof body.model === "string")
    note(`\`model\` is \`${body.model}\`, where it was \`${modelThen}\`.`);
  const isFromSdk = ([field, value]: [string, unknown]): boolean => !extra?.at(field) && !(value instanceof RawJson);
  reportSettings(plan, Object.fromEntries(Object.entries(body).filter(isFromSdk)), note);

  const historyField = HISTORY_FIELDS[connection.wire];
  const items = writeHistory(connection.wire, plan.history, note).flatMap((entry) => entry.items);
  body[historyField] = [...asArray(body[historyField]), ...items.map((item) => new RawJson(item))];
  if (!base || !hasSameTools(base, plan.tools)) {
    const written = plan.tools.length > 0 ? WRITERS[connection.wire].writeTools(plan.tools, note) : [];
    const tools = [...written, ...(base?.builtInTools ?? []).map(({ source }) => new RawJson(source.text))];
    body = { ...body, functions: undefined, tools: tools.length > 0 ? tools : undefined };
  }
  if (plan.hasStaleThinking) ({ body, headers } = droppingStaleThinking({ body, headers }, note));
  body = withThinkingSwitch(withLogprobs(body, plan, note), plan, note);
  if (extra) body = withExtraFields(body, extra);
  return { path: sdk.path, headers, body: writeJson(body), changes: [...changes] };
}

/** The request with only system messages for a history, and with no more of the tools than their names. */
async function composeSettings(plan: RequestPlan): Promise<SdkRequest> {
  const sdk = await sdkRequest(plan);
  const body = withSettingsRestored(sdk.body, plan);
  const historyField = HISTORY_FIELDS[plan.connection.wire];
  body[historyField] = asArray(body[historyField]).slice(0, -1);
  const path = plan.settings.stream ? sdk.path : sdk.path.replace(":streamGenerateContent?alt=sse", ":generateContent");
  return { ...sdk, body, path };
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
