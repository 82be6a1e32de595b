import type { Finding } from "@/lib/rules/finding";
import type { Clearance } from "@/lib/rules/permission";
import { OF_THE_MODEL } from "@/lib/rules/sentences";
import type { ResultVerdict, Verdict } from "@/lib/rules/verdict";
import { decisionOn } from "@/lib/session/drafts";
import type { AssistantTurn, ResultTurn, Session, Tool } from "@/lib/session/types";
import type { Call } from "@/lib/wire/reading";
import { argumentsString } from "@/lib/wire/request-writer";
import { readDefinition, type ToolDefinition } from "@/lib/wire/tool-definition";
import type { RealTools } from "./mcp/types";
import type { PlacedCall } from "./next-action";
import { outputSchemaOf, toolNamed } from "./results";
import type { Runner } from "./runner";

/** The four verdicts on a call. */
export interface Judgement extends Verdict {
  allowed: Clearance | { kind: "approved" | "undecided" };
  coerces: boolean;
}

/** Keeps the last answer about each thing, for as long as the question stays the same. */
class LastAnswers<About extends object, Answer> {
  private readonly known = new WeakMap<About, { question: unknown[]; answer: Answer }>();

  get(about: About, question: unknown[], ask: () => Answer): Answer {
    const known = this.known.get(about);
    if (known?.question.every((part, position) => part === question[position])) return known.answer;
    const answer = ask();
    this.known.set(about, { question, answer });
    return answer;
  }
}

const verdicts = new LastAnswers<Call, Promise<Verdict>>();
const clearances = new LastAnswers<Call, Promise<Clearance>>();
const resultVerdicts = new LastAnswers<ResultTurn, Promise<ResultVerdict>>();
const offers = new LastAnswers<AssistantTurn, Map<string, ToolDefinition>>();

const stopped = ({ message }: Error): Finding => ({ rule: "arguments/unchecked", severity: "warning", message });

/** The tools that the model was offered at the time, by name. Of two with one name, the first counts. */
export function toolsOffered(texts: readonly string[], turn: AssistantTurn): Map<string, ToolDefinition> {
  return offers.get(turn, [], () => {
    const offered = new Map<string, ToolDefinition>();
    for (const position of turn.setup.tools) {
      const { definition } = readDefinition(texts[position] ?? "");
      if (definition && !offered.has(definition.name)) offered.set(definition.name, definition);
    }
    return offered;
  });
}

/**
 * The schema is the one that the model was offered. A waiting call meets the present policy and permission, and one with
 * a `result` keeps those that it was answered under.
 */
export async function judgeCall(
  runner: Runner,
  session: Session,
  placed: PlacedCall,
  result?: ResultTurn,
): Promise<Judgement> {
  const coerces = result ? result.coerced === true : session.settings.validation === "coercing";
  const verdict = await verdicts.get(placed.call, [coerces], () => checkCall(runner, session, placed, coerces));
  const allowed = result ? recordedClearance(result) : await clearance(runner, session, placed, verdict);
  return { ...verdict, allowed, coerces };
}

/** As the tool gets them. */
export const receivedArguments = (call: Call, { converted }: Verdict): string => converted ?? argumentsString(call);

function checkCall(runner: Runner, { texts }: Session, { turn, call }: PlacedCall, coerces: boolean): Promise<Verdict> {
  const offered = toolsOffered(texts, turn);
  const tool = offered.get(call.name);
  const isPasted = turn.kind === "imported" || (turn.kind === "model" && turn.exchange.imported);
  const areKnown = offered.size > 0 || !isPasted;
  const offeredNames = areKnown ? (tool ? [] : [...offered.keys()]) : undefined;
  return runner
    .check("call", { call, tool: tool && { parameters: tool.parameters }, offeredNames, coerces })
    .then((verdict) => (turn.kind === "written" ? { ...verdict, findings: verdict.findings.map(byHand) } : verdict))
    .catch((error: Error) => ({
      json: "unchecked",
      tool: tool ? "pass" : "fail",
      schema: "unchecked",
      findings: [stopped(error)],
      conversions: [],
    }));
}

function byHand(finding: Finding): Finding {
  const message = finding.message
    .replace(OF_THE_MODEL.wrote, "The call has")
    .replace(OF_THE_MODEL.omitted, "It is missing");
  return { ...finding, message };
}

function recordedClearance({ permission, text, source }: ResultTurn): Judgement["allowed"] {
  if (source === "imported") return { kind: "undecided" };
  return permission === "denied" ? { kind: "denied", reason: text } : { kind: permission ?? "allowed" };
}

async function clearance(
  runner: Runner,
  session: Session,
  { call, key }: PlacedCall,
  verdict: Verdict,
): Promise<Judgement["allowed"]> {
  const tool = toolNamed(session.tools, call.name);
  if (!tool) return { kind: "undecided" };
  const cleared = await permitted(runner, tool, call, receivedArguments(call, verdict));
  const asks = cleared.kind === "asks" || (cleared.kind === "allowed" && mcpStandingOf(runner, tool) === "asks");
  if (!asks) return cleared;
  return decisionOn(session, key)?.isApproved ? { kind: "approved" } : { ...cleared, kind: "asks" };
}

async function permitted(runner: Runner, { permission }: Tool, call: Call, argumentsText: string): Promise<Clearance> {
  if (!permission) return { kind: "allowed" };
  return clearances.get(call, [permission, argumentsText], () =>
    runner
      .check("permission", { permission, argumentsText })
      .catch(({ message }: Error) => ({ kind: "asks", why: `The deny rules could not be applied. ${message}` })),
  );
}

/** Undefined unless the tool is an MCP server's, and that is connected. */
export function mcpStandingOf({ realTools }: Runner, tool: Tool | undefined): ReturnType<RealTools["standing"]> {
  return tool?.mcp && realTools?.standing(tool.mcp);
}

/** Against the tool's present output schema, which is the client's own business and can be added afterwards. */
export function judgeResult(
  runner: Runner,
  { tools }: Session,
  result: ResultTurn,
  name: string,
): Promise<ResultVerdict> {
  const { text, isError } = result;
  const isOnlyImages = text === "" && result.images !== undefined;
  const outputSchema = isOnlyImages ? undefined : outputSchemaOf(toolNamed(tools, name));
  return resultVerdicts.get(result, [outputSchema], () =>
    runner
      .check("result", { text, isError, outputSchema })
      .catch((error: Error) => ({ schema: "unchecked", findings: [stopped(error)] })),
  );
}
