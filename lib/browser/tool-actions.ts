import { MAX_TOOLS, TOO_MANY_TOOLS } from "@/lib/session/limits";
import { nextId } from "@/lib/session/tree";
import type { Tool } from "@/lib/session/types";
import { readDefinition, renamedDefinition, toolLabel } from "@/lib/wire/tool-definition";
import { currentSession, setSessionFields } from "./session-store";
import { showAlert, showToast, useView } from "./view-store";
import { importWorker } from "./workers/clients";

const NEW_DEFINITION = `{
  "name": "new_tool",
  "description": "",
  "parameters": {
    "type": "object",
    "properties": {
      "query": { "type": "string" }
    },
    "required": ["query"]
  }
}`;

export const toolWithId = (id: number): Tool | undefined => currentSession().tools.find((tool) => tool.id === id);

export function changeTool(id: number, change: Partial<Tool>): void {
  setSessionFields({ tools: currentSession().tools.map((tool) => (tool.id === id ? { ...tool, ...change } : tool)) });
}

/** It throws, and adds none, if they would pass the limit. */
export function insertTools(additions: Omit<Tool, "id">[], position = currentSession().tools.length): Tool[] {
  const { tools } = currentSession();
  if (tools.length + additions.length > MAX_TOOLS) throw new Error(TOO_MANY_TOOLS);
  const firstId = nextId(tools);
  const added = additions.map((tool, index) => ({ ...tool, id: firstId + index }));
  setSessionFields({ tools: tools.toSpliced(position, 0, ...added) });
  useView.setState({ toolId: firstId, toolTab: "definition" });
  return added;
}

const positionOf = (id: number): number => currentSession().tools.findIndex((tool) => tool.id === id);

export function addTools(definitions: string[], position = currentSession().tools.length): Tool[] {
  return insertTools(
    definitions.map((definition) => ({ definition, enabled: true })),
    position,
  );
}

function withFreeName(definition: string): string {
  const taken = new Set(currentSession().tools.map((tool) => toolLabel(tool.definition)));
  const wanted = toolLabel(definition);
  let name = wanted;
  for (let number = 2; taken.has(name); number++) name = `${wanted.replace(/_\d+$/, "")}_${number}`;
  return renamedDefinition(definition, name) ?? definition;
}

function withLimitShown(add: () => void): void {
  try {
    add();
  } catch (error) {
    showToast((error as Error).message);
  }
}

export function addBlankTool(): void {
  withLimitShown(() => addTools([withFreeName(NEW_DEFINITION)]));
}

export function duplicateTool(tool: Tool): void {
  withLimitShown(() => insertTools([{ ...tool, definition: withFreeName(tool.definition) }], positionOf(tool.id) + 1));
}

export function renameTool(tool: Tool, name: string): void {
  const definition = renamedDefinition(tool.definition, name);
  if (definition === undefined) {
    showToast("Mend the definition first: its name cannot be found.");
    return;
  }
  changeTool(tool.id, { definition });
  const { settings } = currentSession();
  if (typeof settings.toolChoice === "object" && settings.toolChoice.name === toolLabel(tool.definition)) {
    setSessionFields({ settings: { ...settings, toolChoice: { name } } });
  }
}

export function deleteTool(tool: Tool): void {
  const position = positionOf(tool.id);
  const tools = currentSession().tools.toSpliced(position, 1);
  setSessionFields({ tools });
  useView.setState({ toolId: (tools[position] ?? tools.at(-1))?.id });
  showToast(`Deleted ${toolLabel(tool.definition)}.`, () => withLimitShown(() => insertTools([tool], position)));
}

export function removeTools(removed: Tool[]): void {
  const ids = new Set(removed.map(({ id }) => id));
  setSessionFields({ tools: currentSession().tools.filter(({ id }) => !ids.has(id)) });
}

export function reportSkipped(skipped: string[]): void {
  const more = skipped.length > 3 ? ` There are ${skipped.length - 3} more.` : "";
  if (skipped.length > 0) showAlert(`Something was left out. ${skipped.slice(0, 3).join(" ")}${more}`);
}

/** Takes a list, a bare schema or a printed value that was pasted where one JSON definition belongs. */
export async function adoptPaste(id: number, text: string): Promise<void> {
  const { problem } = readDefinition(text);
  if (!problem) return;
  const pasted = await importWorker
    .call((api) => api.readPastedTools(text))
    .catch(({ message }: Error) => {
      // The editor already shows why it is not JSON. This may know better.
      if (!message.includes(problem.message)) showToast(message);
    });
  const tool = toolWithId(id);
  if (!pasted || tool?.definition !== text) return;
  replaceWithDefinitions(tool, pasted.definitions);
  reportSkipped(pasted.skipped);
}

function replaceWithDefinitions(tool: Tool, [first = "", ...others]: string[]): void {
  withLimitShown(() => {
    const added = others.length > 0 ? addTools(others, positionOf(tool.id) + 1) : [];
    changeTool(tool.id, { definition: first });
    useView.setState({ toolId: tool.id });
    showToast(added.length > 0 ? `Split into ${added.length + 1} tools.` : "Turned into a tool definition.", () => {
      removeTools(added);
      changeTool(tool.id, { definition: tool.definition });
    });
  });
}
