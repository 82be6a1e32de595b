import { parseTyped } from "@/lib/json/source";
import type { JsonObject } from "@/lib/json/value";
import { textCallingOf } from "@/lib/session/calling";
import { branchTo } from "@/lib/session/tree";
import type { Session } from "@/lib/session/types";
import { readDefinition, type ToolDefinition, toolLabel } from "@/lib/wire/tool-definition";
import { type BaseUrl, readBaseUrl } from "../base-url";
import { hasStaleThinking } from "./bound-thinking";
import { historyOf, type SentEntry } from "./history";

/** Everything that a request is composed from, as plain data that can go to a worker. */
export interface RequestPlan extends Pick<Session, "connection" | "settings" | "system" | "baseRequest"> {
  tools: ToolDefinition[];
  history: SentEntry[];
  hasStaleThinking: boolean;
  /** The schema that the whole reply has to fit. */
  replySchema?: JsonObject;
  changes: string[];
}

/** The session cannot be sent as it stands. The message says what to mend. */
export class NotReady extends Error {
  constructor(
    message: string,
    readonly place: { toolId: number } | "model",
  ) {
    super(message);
  }
}

export function planRequest(session: Session): RequestPlan {
  const { connection, settings, system, baseRequest } = session;
  if (connection.kind === "endpoint") {
    requireBaseUrl(connection.baseUrl);
    if (!connection.model.trim()) throw new NotReady("Choose a model, or type its id.", "model");
  }
  const bodyProblem = extraBodyProblem(settings.extraBody);
  if (bodyProblem) throw new NotReady(`The extra body fields cannot be read: ${bodyProblem}.`, "model");
  const changes = new Set<string>();
  const branch = branchTo(session.turns, session.head);
  const history = historyOf(branch, { ...connection, calling: textCallingOf(settings) }, (change) =>
    changes.add(change),
  );
  return {
    connection,
    settings,
    system,
    baseRequest,
    tools: offeredTools(session),
    history,
    hasStaleThinking: hasStaleThinking(session, branch),
    changes: [...changes],
  };
}

export function requireBaseUrl(typed: string): BaseUrl {
  const base = readBaseUrl(typed);
  if (!base) throw new NotReady("Enter a base URL that starts with http:// or https://.", "model");
  return base;
}

export function extraBodyProblem(text: string | undefined): string | undefined {
  if (!text?.trim()) return undefined;
  const { source, problem } = parseTyped(text);
  return problem?.message ?? (source?.type === "object" ? undefined : "they must be one JSON object");
}

function offeredTools({ tools }: Session): ToolDefinition[] {
  return tools
    .filter(({ enabled }) => enabled)
    .map(({ id, definition: text }) => {
      const { definition, problem } = readDefinition(text);
      if (definition) return definition;
      const message = `The tool \`${toolLabel(text)}\` cannot be read: ${problem.message}. Mend it or switch it off.`;
      throw new NotReady(message, { toolId: id });
    });
}
