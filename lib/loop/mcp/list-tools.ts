import { indentJson } from "@/lib/json/indent";
import type { JsonSource } from "@/lib/json/source";
import { formatCount } from "@/lib/schema/wording";
import { MAX_TOOLS } from "@/lib/session/limits";
import { definitionFrom } from "@/lib/wire/tool-definition";
import { WireFault } from "./recording";
import type { ListedTool, ServerListing } from "./types";

type FetchPage = (cursor: string | undefined) => Promise<JsonSource | undefined>;

/** Every page, read from its text. The official client's list rounds numbers, and one bad tool fails all of it. */
export async function listTools(fetchPage: FetchPage): Promise<Pick<ServerListing, "tools" | "skipped">> {
  const tools = new Map<string, ListedTool>();
  const skipped = new Set<string>();
  const cursors = new Set<string>();
  let cursor: string | undefined;
  do {
    const page = await fetchPage(cursor);
    const entries = page?.at("tools");
    if (entries?.type !== "array") throw new WireFault("Its answer to `tools/list` has no list of tools.");
    const countBefore = tools.size;
    for (const entry of entries.items) {
      const tool = toolOf(entry, tools);
      if (typeof tool === "string") skipped.add(tool);
      else tools.set(tool.name, tool);
    }
    // An empty cursor is a real one, but some servers end with it and then start again.
    const next = page?.at("nextCursor");
    cursor = next?.string;
    if (next && cursor === undefined && next.type !== "null") {
      skipped.add(`Any further pages are left out: \`nextCursor\` has to be a string, and is a JSON ${next.type}.`);
    }
    if (cursor === undefined || (cursors.has(cursor) && tools.size === countBefore)) break;
    cursors.add(cursor);
    if (Math.max(tools.size, cursors.size) > MAX_TOOLS) {
      throw new WireFault(`Its list goes on past the limit of ${formatCount(MAX_TOOLS)} tools or pages.`);
    }
  } while (cursor !== undefined);
  return { tools: [...tools.values()], skipped: [...skipped] };
}

/** A tool, or why it is left out. */
function toolOf(entry: JsonSource, known: Map<string, ListedTool>): ListedTool | string {
  const { definition, problem } = definitionFrom(entry);
  if (problem) return `\`${entry.at("name")?.string ?? entry.compact.slice(0, 40)}\` is left out: ${problem.message}.`;
  const tool = { name: definition.name, definition: indentJson(entry.compact) };
  const isRival = known.has(tool.name) && known.get(tool.name)?.definition !== tool.definition;
  return isRival ? `A second tool named \`${tool.name}\` is left out.` : tool;
}
