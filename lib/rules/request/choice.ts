import { field, itemsOf, type Located, rootOf, stringIn } from "@/lib/wire/transcript/message";
import type { Transcript } from "@/lib/wire/transcript/transcript";

/** A request's tool choice, in any format. */
export interface Choice extends Located {
  /** The model has to call a tool. */
  isForced: boolean;
  /** Each is a string that names a tool. */
  names: Located[];
}

const FORCING_MODE = /^(?:required|any)$/i;

export function choiceIn({ body }: Transcript): Choice | undefined {
  const root = rootOf(body);
  const toolConfig = field(field(root, "config") ?? root, "toolConfig", "tool_config");
  const ofGemini = toolConfig && field(toolConfig, "functionCallingConfig", "function_calling_config");
  if (ofGemini) {
    const names = itemsOf(field(ofGemini, "allowedFunctionNames", "allowed_function_names")).filter(isString);
    return { ...ofGemini, isForced: FORCING_MODE.test(stringIn(ofGemini, "mode") ?? ""), names };
  }
  const choice = field(root, "tool_choice", "function_call");
  if (!choice) return undefined;
  const type = choice.source.string ?? stringIn(choice, "type") ?? "";
  if (type === "allowed_tools") {
    const subset = field(choice, "allowed_tools") ?? choice;
    const names = itemsOf(field(subset, "tools")).flatMap(nameIn);
    return { ...choice, isForced: stringIn(subset, "mode") === "required", names };
  }
  const names = nameIn(choice);
  return { ...choice, isForced: names.length > 0 || FORCING_MODE.test(type), names };
}

const isString = ({ source }: Located): boolean => source.type === "string";

/** Of a definition, or of a reference to one. The tools of an MCP server are not in the request. */
export function nameIn(tool: Located): Located[] {
  if (stringIn(tool, "type") === "mcp") return [];
  return itemsOf(field(field(tool, "function", "custom") ?? tool, "name")).filter(isString);
}
