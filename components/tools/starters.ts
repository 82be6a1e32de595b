import { currentSession } from "@/lib/browser/session-store";
import { parseStrict } from "@/lib/json/source";
import { isObject, tryParse } from "@/lib/json/value";
import { branchTo } from "@/lib/session/tree";
import type { Session, Tool } from "@/lib/session/types";
import { argumentsString } from "@/lib/wire/request-writer";
import { schemaSourceOf, toolLabel } from "@/lib/wire/tool-definition";
import { readingOf } from "@/lib/wire/turn-reading";

// What a new field starts with, so that nobody faces an empty box.

export const STARTER_FUNCTION = `(args, { callNumber }) => {
  // Throw to give an error result.
  return { ok: true, received: args };
}`;

/** The arguments of the tool's latest call on the branch, among those that were a JSON object. */
export function latestArguments({ turns, head }: Session, tool: Tool): string | undefined {
  const name = toolLabel(tool.definition);
  const parts = branchTo(turns, head).flatMap((turn) => ("setup" in turn ? readingOf(turn).parts : []));
  const texts = parts.flatMap((part) => (part.kind === "call" && part.name === name ? [argumentsString(part)] : []));
  return texts.findLast((text) => isObject(tryParse(text)));
}

const BLANK_VALUES: Record<string, string> = { integer: "0", number: "0", boolean: "true", array: "[]", object: "{}" };

/** A condition on the first parameter. */
export function starterCondition(tool: Tool): string {
  const [name, schema] = schemaSourceOf(tool.definition)?.at("properties")?.members[0] ?? [];
  if (name === undefined) return "{}";
  const given = parseStrict(latestArguments(currentSession(), tool) ?? "{}").source?.at(name) ?? schema?.at("enum", 0);
  const value = given?.compact ?? BLANK_VALUES[schema?.at("type")?.string?.toLowerCase() ?? ""] ?? '""';
  return `{${JSON.stringify(name)}: ${value}}`;
}
