import { asObject, asString, tryParse } from "@/lib/json/value";
import type { ListedTool } from "@/lib/loop/mcp/types";
import type { Tool } from "@/lib/session/types";
import { renamedDefinition, toolLabel } from "@/lib/wire/tool-definition";
import { legalNames, safeName } from "@/lib/wire/tool-name";
import type { Candidate } from "../tools/picker/candidate";

export interface Offer extends Candidate {
  serverName: string;
}

/** A server's tools as they would enter the session, under names that are free and that every provider takes. */
export function offersOf(server: string, listed: ListedTool[], tools: Tool[]): Offer[] {
  const added = new Map(tools.filter(({ mcp }) => mcp?.server === server).map((tool) => [tool.mcp?.tool, tool]));
  const fresh = listed.filter(({ name }) => !added.has(name)).map(({ name }) => name);
  const freeNames = legalNames(
    fresh,
    tools.map(({ definition }) => toolLabel(definition)),
  );
  const names = new Map(fresh.map((name, position) => [name, freeNames[position] ?? name]));
  return listed.map(({ name: serverName, definition: listedDefinition }) => {
    const own = added.get(serverName);
    const name = own ? toolLabel(own.definition) : (names.get(serverName) ?? serverName);
    const definition = (name !== serverName && renamedDefinition(listedDefinition, name)) || listedDefinition;
    const { description, annotations } = asObject(tryParse(definition));
    const note = own ? driftNote(own.definition, definition) : renamingNote(serverName, name);
    const tags = asObject(annotations).readOnlyHint === true ? ["read-only"] : [];
    return { serverName, name, definition, summary: asString(description), tags, note, added: own !== undefined };
  });
}

function renamingNote(serverName: string, name: string): string | undefined {
  if (name === serverName) return undefined;
  const cause =
    safeName(serverName) === serverName ? "the session has a tool of that name" : "a provider would refuse that";
  return `The server calls it \`${serverName}\`, but ${cause}. The model sees \`${name}\`, and its calls are mapped back.`;
}

function driftNote(inSession: string, listed: string): string | undefined {
  if (inSession === listed) return undefined;
  return "The session's definition differs from the server's. Delete the tool and add it again to get the server's.";
}
