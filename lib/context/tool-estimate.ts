import { type JsonSource, parseStrict } from "@/lib/json/source";
import { writeJson } from "@/lib/json/write";
import type { WireId } from "@/lib/session/types";
import { readDefinition } from "@/lib/wire/tool-definition";
import { readTranscript } from "@/lib/wire/transcript/transcript";
import { WRITERS } from "@/lib/wire/writers";
import { type Family, familyOf } from "./families";
import { type Rendering, renderTool } from "./render-tool";
import { TextCache } from "./text-cache";
import { countText } from "./tokenizer";

const caches: Record<Rendering, TextCache> = { json: new TextCache(), signature: new TextCache() };

/** The provider keeps it out of the prompt until the model has searched for it. */
export const isDeferred = (tool: JsonSource): boolean => tool.at("defer_loading")?.text === "true";

/** One tool as it stands in a request. */
export function estimateTool(tool: JsonSource, { rendering, scale }: Family): number {
  if (isDeferred(tool)) return 0;
  return Math.round(scale * caches[rendering].get(tool.text, () => countText(renderTool(tool, rendering))));
}

/** A definition as typed, of which only what this format sends is counted. One that cannot be read counts 0. */
export function estimateDefinition(wire: WireId, model: string, text: string): number {
  const { definition } = readDefinition(text);
  const tools = definition ? WRITERS[wire].writeTools([definition], () => undefined) : [];
  const body = parseStrict(writeJson({ tools })).source;
  const [tool] = (body && readTranscript(wire, body).tools) ?? [];
  return tool ? estimateTool(tool.source, familyOf(wire, model)) : 0;
}
