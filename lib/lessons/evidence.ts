import { asObject, type JsonObject, tryParse } from "@/lib/json/value";
import { type PlacedCall, placedCalls } from "@/lib/loop/next-action";
import { toolNamed } from "@/lib/loop/results";
import { failureOf } from "@/lib/models/failure";
import { branchTo, isAssistant } from "@/lib/session/tree";
import type { AssistantTurn, ModelTurn, ResultTurn, Session, Turn } from "@/lib/session/types";
import { readDefinition, type ToolDefinition } from "@/lib/wire/tool-definition";
import type { Scene } from "./lesson";

// What has happened on the visible branch. A step that starts a new branch is therefore not done by an earlier one.

const branchOf = ({ turns, head }: Session): Turn[] => branchTo(turns, head);

interface SeenCall extends PlacedCall {
  name: string;
  values: JsonObject;
}

export function callsIn(turn: AssistantTurn): SeenCall[] {
  return placedCalls(turn).map((placed) => {
    const { name, argumentsText } = placed.call;
    return { ...placed, name, values: asObject(tryParse(argumentsText)) };
  });
}

/** The model's and those written by hand, of one tool or of all. */
export function calls(session: Session, name?: string): SeenCall[] {
  const all = branchOf(session).filter(isAssistant).flatMap(callsIn);
  return name === undefined ? all : all.filter((call) => call.name === name);
}

export const hasCall = ({ session }: Scene): boolean => calls(session).length > 0;

/** For a step that waits for a first call, when the message was not one that a tool helps with. */
export function objectToNoCall(question: string): (scene: Scene) => string | undefined {
  return ({ session }) =>
    modelTurns(session).length > 0
      ? `The model answered without a call. With the tool ticked in Tools, send \`${question}\``
      : undefined;
}

export const results = (session: Session): ResultTurn[] => branchOf(session).filter((turn) => turn.kind === "result");

/** Those that arrived whole. */
export function modelTurns(session: Session): ModelTurn[] {
  return branchOf(session).filter((turn): turn is ModelTurn => turn.kind === "model" && !failureOf(turn));
}

/** What the model did once it had read this result. */
export function reactionTo(session: Session, result: ResultTurn): ModelTurn | undefined {
  return modelTurns(session).find(({ id }) => id > result.id);
}

export const resultsRead = (session: Session): ResultTurn[] =>
  results(session).filter((result) => reactionTo(session, result));

const followsResult = ({ turns }: Session, { parent }: Turn): boolean => turns[parent ?? -1]?.kind === "result";

/** The finished exchange that Wire shows, if it shows this tab. */
export function exchangeShown({ session, screen: { wire } }: Scene, tab: string): ModelTurn | undefined {
  if (wire?.tab !== tab || wire.turn === "next") return undefined;
  const exchanges = branchOf(session).filter((turn) => turn.kind === "model");
  const shown = exchanges.find(({ id }) => id === wire.turn) ?? exchanges.at(-1);
  return shown && !failureOf(shown) ? shown : undefined;
}

/** Whether that tab shows an exchange which carried a result back. */
export function showsResultSent(scene: Scene, tab: string): boolean {
  const shown = exchangeShown(scene, tab);
  return shown !== undefined && followsResult(scene.session, shown);
}

/** As it is now, if it can be read. */
export function definitionOf({ tools }: Session, name: string): ToolDefinition | undefined {
  return readDefinition(toolNamed(tools, name)?.definition ?? "").definition;
}

export const schemaOf = (definition?: ToolDefinition): JsonObject => asObject(tryParse(definition?.parameters ?? ""));
