import { canonicalJson, canonicalText } from "@/lib/json/canonical";
import { type JsonSource, parseStrict } from "@/lib/json/source";
import type { JsonObject } from "@/lib/json/value";
import { seededData } from "@/lib/loop/mocks/schema/seeded-data";
import { composeRequest } from "@/lib/models/compose/compose";
import { planRequest, type RequestPlan } from "@/lib/models/compose/plan";
import { sdkRequest } from "@/lib/models/compose/sdk-request";
import { setupDrift } from "@/lib/models/setup-drift";
import { DEFAULT_RUN_LIMIT } from "@/lib/session/limits";
import type { Endpoint, ModelTurn, Session, Tool, WireId } from "@/lib/session/types";
import { HISTORY_FIELDS } from "@/lib/wire/formats";
import { definitionFrom, type ToolDefinition, toolLabel } from "@/lib/wire/tool-definition";
import { readTranscript, type Transcript } from "@/lib/wire/transcript/transcript";
import type { Note, ProgramKind } from "../kinds";
import { standInFor } from "../variables";
import { type Behaviour, behaviourOf, type Surroundings } from "./behaviour";
import { type ForcedChoice, forcedChoiceIn } from "./forced-choice";
import { pastResults } from "./past-results";
import { startOfLoop } from "./start";
import { type Target, targetOf } from "./target";

export interface PlannedTool {
  definition: ToolDefinition;
  /** Undefined if only the extra body fields define it. */
  tool: Tool | undefined;
  behaviour: Behaviour;
}

/** What a program is written from. All that it sends is read from the request that the page would compose. */
export interface LoopPlan {
  wire: WireId;
  endpoint: Endpoint;
  isStandIn: boolean;
  target: Target;
  request: RequestPlan;
  transcript: Transcript;
  model: string;
  streams: boolean;
  /** The body without its model, history, tools and `stream`. */
  fields: Map<string, JsonSource>;
  /** The body that the AI SDK writes for the session's settings alone. */
  sdkBody: JsonObject;
  forced: ForcedChoice | undefined;
  tools: PlannedTool[];
  turnLimit: number;
}

/** Making data takes milliseconds a tool, and an API description can have thousands. */
const MOST_SAMPLES = 100;
const NO_ARGUMENTS = parseStrict("{}").source as JsonSource;

export async function planLoop(
  session: Session,
  turn: ModelTurn | undefined,
  kind: ProgramKind,
  note: Note,
): Promise<LoopPlan> {
  const { connection, settings } = session;
  const { wire } = connection;
  const isStandIn = connection.kind !== "endpoint";
  const endpoint = isStandIn ? standInFor(wire) : connection;
  if (isStandIn) {
    note(
      `The ${connection.kind} model lives in this page, so this calls \`${endpoint.baseUrl}\`. The model \`${endpoint.model}\` is a placeholder.`,
    );
  }
  const drift = turn ? setupDrift(session, turn) : [];
  if (drift.length > 0)
    note(`The program has the ${drift.join(" and ")} of the session now, not those of that request.`);
  if (settings.calling)
    note("The program uses the provider's tools API. curl has the request as this session sends it, without one.");
  const native = { ...settings, calling: undefined };
  const start = startOfLoop({ ...session, connection: endpoint, settings: native }, turn, note);
  const request = planRequest(start);
  const composed = await composeRequest(request);
  const { source: body, problem } = parseStrict(composed.body);
  if (problem) throw new Error(`The request cannot be written as code: ${problem.message}.`);
  const transcript = readTranscript(wire, body);

  const fields = new Map(body.members);
  for (const field of ["model", "stream", "tools", "functions", "function_call", HISTORY_FIELDS[wire]])
    fields.delete(field);
  if (body.at("functions")) note("`functions` are sent as `tools`, and `function_call` is left out.");
  const forced = forcedChoiceIn(wire, body);
  if (forced) note("The tool choice forces a call on the first request only, so that the model can then answer.");
  if (settings.validation) note("Arguments are validated strictly: the program does not coerce them.");

  const plan = {
    wire,
    endpoint,
    isStandIn,
    target: targetOf(endpoint, composed.headers, note),
    request,
    transcript,
    model: body.at("model")?.string ?? endpoint.model.trim(),
    streams: wire === "gemini" ? settings.stream : body.at("stream")?.text === "true",
    fields,
    sdkBody: (await sdkRequest(request)).body,
    forced,
    tools: plannedTools(transcript, session, start, kind !== "python", note),
    turnLimit: settings.runLimit ?? DEFAULT_RUN_LIMIT,
  };
  for (const change of composed.changes) note(change);
  return plan;
}

/** Whether the session's settings alone give the field this value. If not, it was typed or imported. */
export function isFromSettings({ sdkBody }: LoopPlan, field: string, value: JsonSource): boolean {
  return Object.hasOwn(sdkBody, field) && canonicalText(JSON.stringify(sdkBody[field])) === canonicalJson(value);
}

function plannedTools(
  transcript: Transcript,
  session: Session,
  start: Session,
  runsJavaScript: boolean,
  note: Note,
): PlannedTool[] {
  const past = pastResults(session, start);
  const offered = session.tools.filter(({ enabled }) => enabled);
  const byName = new Map(offered.reverse().map((tool) => [toolLabel(tool.definition), tool]));
  const sample = sampler(note);
  const planned = new Map<string, PlannedTool>();
  for (const { source } of transcript.tools ?? []) {
    const { definition, problem } = definitionFrom(source);
    if (problem) note(`A tool is left out: ${problem.message}.`);
    else if (planned.has(definition.name)) note(`Only the first tool named \`${definition.name}\` is kept.`);
    else {
      const tool = byName.get(definition.name);
      const behaviour = behaviourOf(tool, { past: past.get(definition.name) ?? [], runsJavaScript, sample });
      planned.set(definition.name, { definition, tool, behaviour });
    }
  }
  return [...planned.values()];
}

function sampler(note: Note): Surroundings["sample"] {
  let made = 0;
  return (outputSchema, seed) => {
    if (++made > MOST_SAMPLES) {
      note(`Only the first ${MOST_SAMPLES} schema mocks have a sample. The others return an error.`);
      return undefined;
    }
    const outcome = seededData(outputSchema, seed, NO_ARGUMENTS);
    if (outcome.kind === "failed") note(`A schema mock has no sample, and returns an error. ${outcome.message}`);
    return outcome.kind === "result" ? outcome.content : undefined;
  };
}
