import { canonicalText } from "@/lib/json/canonical";
import { parseStrict } from "@/lib/json/source";
import { writeJson } from "@/lib/json/write";
import { nextId } from "@/lib/session/tree";
import type { Connection, Session, Tool, WireId } from "@/lib/session/types";
import { readDefinition, toolLabel } from "@/lib/wire/tool-definition";
import { WRITERS } from "@/lib/wire/writers";
import type { Landing } from "./landing";

/** The session with the exchange's set-up. It keeps its endpoint if that speaks the format, and its tools' mocks. */
export function withSetupOf(session: Session, landing: Landing): Session {
  const { baseRequest, ...rest } = session;
  const { request, system } = landing;
  const { runLimit, validation, onInvalid } = session.settings;
  const clientSettings = {
    ...(runLimit && { runLimit }),
    ...(validation && { validation }),
    ...(onInvalid && { onInvalid }),
  };
  return {
    ...rest,
    system,
    connection: connectionFor(session.connection, landing),
    tools: withDefinitions(session.tools, landing),
    ...(request && { baseRequest: request.base, settings: { ...request.settings, ...clientSettings } }),
  };
}

function connectionFor(present: Connection, { connection, request }: Landing): Connection {
  if (present.wire !== connection.wire) return connection;
  const model = request && parseStrict(request.base.body).source?.at("model")?.string;
  return present.kind === "endpoint" && model ? { ...present, model } : present;
}

/** A tool that the request lacks is switched off, and not deleted. */
function withDefinitions(tools: Tool[], { definitions, wire }: Landing): Tool[] {
  const byName = new Map<string, Tool[]>();
  for (const tool of tools) {
    const name = toolLabel(tool.definition);
    byName.set(name, [...(byName.get(name) ?? []), tool]);
  }
  const names = new Set(definitions.map(toolLabel));
  const enabled = tools.filter((tool) => tool.enabled);
  let freeId = nextId(tools);
  const offered = definitions.map((definition, position): Tool => {
    const inItsPlace = enabled.length === definitions.length ? enabled[position] : undefined;
    const renamed = inItsPlace && !names.has(toolLabel(inItsPlace.definition)) ? inItsPlace : undefined;
    const known = byName.get(toolLabel(definition))?.shift() ?? renamed;
    if (!known) return { id: freeId++, definition, enabled: true };
    return {
      ...known,
      enabled: true,
      definition: isSentAs(known.definition, definition, wire) ? known.definition : definition,
    };
  });
  const offeredIds = new Set(offered.map(({ id }) => id));
  return [...offered, ...tools.filter(({ id }) => !offeredIds.has(id)).map((tool) => ({ ...tool, enabled: false }))];
}

/** Then the user's own text can stay, with its comments and the fields that are not sent. */
function isSentAs(typed: string, sent: string, wire: WireId): boolean {
  const [a, b] = [typed, sent].map((text) => {
    const { definition } = readDefinition(text);
    return definition ? canonicalText(writeJson(WRITERS[wire].writeTools([definition], () => undefined))) : text;
  });
  return a === b;
}
