import { applyEdits } from "@/lib/json/edit";
import { startsWith } from "@/lib/json/path";
import type { JsonPath } from "@/lib/json/source";
import type { Finding, Fix } from "@/lib/rules/finding";
import type { CallPart } from "@/lib/wire/transcript/message";
import type { Transcript } from "@/lib/wire/transcript/transcript";
import type { RequestFinding } from "./report";

/** Whether the logger left out something of the value at this path. */
export type IsCut = (path: JsonPath) => boolean;

/** The message and call, or the tool, that a path leads into. */
export function placeIn(
  transcript: Transcript | undefined,
  path: JsonPath,
): Pick<RequestFinding, "path" | "item" | "tool" | "call"> {
  const holds = (outer: { path: JsonPath }): boolean => startsWith(path, outer.path);
  const { messages = [], tools = [], leadCount = 0 } = transcript ?? {};
  const position = Number(path[1] ?? 0);
  const message = messages[position];
  if (message && holds(message) && position >= leadCount) {
    const index = message.parts.filter((part) => part.kind === "call" && !part.providerExecuted).findIndex(holds);
    return { path, item: position - leadCount, call: index === -1 ? undefined : { index } };
  }
  const tool = tools.findIndex(holds);
  return tool === -1 ? { path } : { path, tool };
}

/** A finding on a value, as a finding on the request that holds it at `outer`. */
export function under<Found extends Finding>(outer: JsonPath, finding: Found): Found {
  const { path = [], fix } = finding;
  const edits = fix?.edits.map((edit) => ({ ...edit, path: [...outer, ...edit.path] })) ?? [];
  return { ...finding, path: [...outer, ...path], fix: fix && { ...fix, edits } };
}

export function inString({ argumentsText, argumentsPath }: CallPart, fix: Fix): Fix | undefined {
  const [first] = fix.edits;
  const mended = first?.op === "set" && first.path.length === 0 ? first.json : applyEdits(argumentsText, fix.edits);
  if (mended === undefined) return undefined;
  return { ...fix, edits: [{ op: "set", path: argumentsPath, json: JSON.stringify(mended) }] };
}
