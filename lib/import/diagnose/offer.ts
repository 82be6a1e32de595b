import { definitionFrom, type ToolDefinition } from "@/lib/wire/tool-definition";
import type { Located } from "@/lib/wire/transcript/message";
import type { Transcript } from "@/lib/wire/transcript/transcript";
import type { IsCut } from "./places";

/** The tools that calls are judged by. */
export interface Offer {
  tools: Map<string, ToolDefinition>;
  /** Undefined if the paste does not say. */
  names?: string[];
  schemas: Map<string, string>;
}

export const definitionsOf = (tools: Located[] = []): ToolDefinition[] =>
  tools.flatMap(({ source }) => definitionFrom(source).definition ?? []);

export function offerIn(transcript: Transcript | undefined, isCut: IsCut): Offer {
  // A list of tools with holes in it cannot judge a call.
  const hasHoles = ["tools", "functions"].some((field) => transcript?.body.at(field) && isCut([field]));
  const listed = hasHoles ? [] : [...definitionsOf(transcript?.tools), ...definitionsOf(transcript?.builtInTools)];
  const tools = new Map<string, ToolDefinition>();
  for (const tool of listed) if (!tools.has(tool.name)) tools.set(tool.name, tool);
  return {
    tools,
    names: tools.size > 0 ? [...tools.keys()] : undefined,
    schemas: new Map([...tools].map(([name, { parameters = "{}" }]) => [name, parameters])),
  };
}
