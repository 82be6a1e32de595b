import { offeredDefinitions } from "@/lib/session/tree";
import type { AssistantTurn, Session } from "@/lib/session/types";
import { readDefinition, type ToolDefinition } from "@/lib/wire/tool-definition";

/** What the model would now be shown differently from when it made this turn. Layout and comments do not count. */
export function setupDrift(
  session: Pick<Session, "system" | "tools" | "texts">,
  { setup }: Pick<AssistantTurn, "setup">,
): ("system prompt" | "tools")[] {
  const offered = offeredDefinitions(session).filter((text) => !isBuiltIn(text));
  // An imported turn's list ends with the provider's own tools, which the session does not hold.
  const then = setup.tools.map((position) => session.texts[position] ?? "").filter((text) => !isBuiltIn(text));
  const hasSameTools =
    offered.length === then.length && then.every((text, index) => isSameTool(text, offered[index] ?? ""));
  const drift =
    !("system" in setup) || session.texts[setup.system] === session.system ? [] : ["system prompt" as const];
  return hasSameTools ? drift : [...drift, "tools"];
}

export function isSameTool(a: string, b: string): boolean {
  return a === b || isSameDefinition(readDefinition(a).definition, readDefinition(b).definition);
}

export function isSameDefinition(a: ToolDefinition | undefined, b: ToolDefinition | undefined): boolean {
  return JSON.stringify({ ...a, nameSpan: undefined }) === JSON.stringify({ ...b, nameSpan: undefined });
}

export function isBuiltIn(text: string): boolean {
  const { parameters, fields = [] } = readDefinition(text).definition ?? {};
  return parameters === undefined && fields.some(([field]) => field === "type");
}
