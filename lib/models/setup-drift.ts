import { offeredDefinitions } from "@/lib/session/tree";
import type { AssistantTurn, Session } from "@/lib/session/types";
import { readDefinition } from "@/lib/wire/tool-definition";

/** What the model would now be shown differently from when it made this turn. Layout and comments do not count. */
export function setupDrift(
  session: Pick<Session, "system" | "tools" | "texts">,
  { setup }: AssistantTurn,
): ("system prompt" | "tools")[] {
  const offered = offeredDefinitions(session);
  const hasSameTools =
    offered.length === setup.tools.length &&
    setup.tools.every((position, index) => isSameTool(session.texts[position] ?? "", offered[index] ?? ""));
  const drift =
    !("system" in setup) || session.texts[setup.system] === session.system ? [] : ["system prompt" as const];
  return hasSameTools ? drift : [...drift, "tools"];
}

function isSameTool(a: string, b: string): boolean {
  const meaning = (text: string): string => JSON.stringify({ ...readDefinition(text).definition, nameSpan: undefined });
  return a === b || meaning(a) === meaning(b);
}
