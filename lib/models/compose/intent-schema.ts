import { asObject, type JsonObject } from "@/lib/json/value";
import { FINAL_INTENT } from "@/lib/session/calling";
import type { Settings } from "@/lib/session/types";
import type { ToolDefinition } from "@/lib/wire/tool-definition";

/**
 * The schema of a structured reply. Providers want an object at the root, so it does not tie the arguments to the
 * intent: the verdicts do that.
 */
export function intentSchema(offered: ToolDefinition[], { toolChoice }: Settings): JsonObject {
  const isAllowed = ({ name }: ToolDefinition): boolean =>
    typeof toolChoice === "object" ? name === toolChoice.name : toolChoice !== "none";
  const tools = offered.filter(isAllowed);
  const mayAnswer = tools.length === 0 || toolChoice === undefined || toolChoice === "auto";
  const $defs: JsonObject = {};
  const anyOf = tools.map((tool, position) => embedded(tool, `tool${position + 1}`, $defs));
  return {
    type: "object",
    properties: {
      intent: { type: "string", enum: [...tools.map(({ name }) => name), ...(mayAnswer ? [FINAL_INTENT] : [])] },
      ...(anyOf.length > 0 && { arguments: anyOf.length === 1 ? anyOf[0] : { anyOf } }),
      ...(mayAnswer && { message: { type: "string" } }),
    },
    required: ["intent"],
    additionalProperties: false,
    ...(Object.keys($defs).length > 0 && { $defs }),
  };
}

/** A tool's schema, with what it refers to moved to the root's `$defs`, the one place where every provider looks. */
function embedded({ parameters = '{"type":"object"}' }: ToolDefinition, prefix: string, rootDefs: JsonObject): unknown {
  let refersToItself = false;
  const moved = (key: string, value: unknown): unknown => {
    if (key !== "$ref" || typeof value !== "string" || !/^#(\/|$)/.test(value)) return value;
    const [, name] = /^#\/(?:\$defs|definitions)\/(.*)/.exec(value) ?? [];
    refersToItself ||= name === undefined;
    return name === undefined ? `#/$defs/${prefix}${value.slice(1)}` : `#/$defs/${prefix}_${name}`;
  };
  const { $defs, definitions, $schema, $id, ...schema } = JSON.parse(parameters, moved);
  for (const [name, shared] of Object.entries({ ...asObject(definitions), ...asObject($defs) })) {
    rootDefs[`${prefix}_${name}`] = shared;
  }
  if (!refersToItself) return schema;
  rootDefs[prefix] = schema;
  return { $ref: `#/$defs/${prefix}` };
}
