import type { JsonPath } from "@/lib/json/source";
import type { Fix } from "@/lib/rules/finding";
import { choiceIn, nameIn } from "@/lib/rules/request/choice";
import { field, type Located } from "@/lib/wire/transcript/message";
import type { Transcript } from "@/lib/wire/transcript/transcript";

const NAME_HOLDERS = ["function", "custom", "functionCall", "function_call", "functionResponse", "function_response"];

/** Extends a fix that renames a tool's definition to all else in the request that carries the name. */
export function renamerFor(transcript: Transcript): (fix: Fix | undefined) => Fix | undefined {
  const mentions = mentionsIn(transcript);
  const definedNames = new Map(
    (transcript.tools ?? []).flatMap(nameIn).map(({ path, source }) => [String(path), source.string]),
  );
  const taken = new Set(definedNames.values());
  return (fix) => {
    const [edit] = fix?.edits ?? [];
    // Under another tool's name, the calls of the two could not be told apart.
    if (!fix || edit?.op !== "set" || taken.has(JSON.parse(edit.json))) return undefined;
    const paths = mentions.get(definedNames.get(String(edit.path))) ?? [];
    return { ...fix, edits: [edit, ...paths.map((path) => ({ ...edit, path }))] };
  };
}

function mentionsIn(transcript: Transcript): Map<string | undefined, JsonPath[]> {
  const inHistory = transcript.messages
    .flatMap(({ parts }) => parts)
    .filter(({ kind }) => kind === "call" || kind === "result")
    .flatMap((part): Located | [] => field(field(part, ...NAME_HOLDERS) ?? part, "name", "tool_name") ?? []);
  const mentions = new Map<string | undefined, JsonPath[]>();
  for (const { source, path } of [...(choiceIn(transcript)?.names ?? []), ...inHistory]) {
    if (source.string === undefined) continue;
    if (!mentions.has(source.string)) mentions.set(source.string, []);
    mentions.get(source.string)?.push(path);
  }
  return mentions;
}
