import type { ServerState } from "@/lib/browser/mcp-store";
import { asObject, asString, tryParse } from "@/lib/json/value";
import type { ListedTool, ServerListing } from "@/lib/loop/mcp/types";
import type { Tool } from "@/lib/session/types";
import { renamedDefinition, toolLabel } from "@/lib/wire/tool-definition";
import { legalNames, safeName } from "@/lib/wire/tool-name";
import type { Candidate } from "../tools/picker/candidate";

interface Offer extends Candidate {
  serverName: string;
}

/** A server's tools as they would enter the session, under names that are free and that every provider takes. */
export function offersOf(server: string, listed: ListedTool[], tools: Omit<Tool, "id">[]): Offer[] {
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

/** The positions chosen in each server's list. */
export type Choices = ReadonlyMap<ServerListing | undefined, ReadonlySet<number>>;

const NONE_CHOSEN: ReadonlySet<number> = new Set();

export const chosenOf = (choices: Choices, listing: ServerListing | undefined): ReadonlySet<number> =>
  choices.get(listing) ?? NONE_CHOSEN;

/** Server by server, since two may have a tool of one name. */
export function chosenTools(
  servers: ReadonlyMap<string, ServerState>,
  choices: Choices,
  tools: Tool[],
): Omit<Tool, "id">[] {
  const additions: Omit<Tool, "id">[] = [];
  for (const [server, { listing }] of servers) {
    const chosen = chosenOf(choices, listing);
    offersOf(server, listing?.tools ?? [], [...tools, ...additions]).forEach(({ definition, serverName }, position) => {
      if (chosen.has(position)) additions.push({ definition, enabled: true, mcp: { server, tool: serverName } });
    });
  }
  return additions;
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
