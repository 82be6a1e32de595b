import { SCHEMA_FIELDS } from "@/lib/wire/tool-definition";
import { field, type Located, stringIn } from "@/lib/wire/transcript/message";
import type { Transcript } from "@/lib/wire/transcript/transcript";
import { definitionOf, descend, stepsOfTuple } from "./named-path";

const WORD = /[\w|-]+(?:[.:][\w|-]+)*/g;
/** An id such as `1` or `call` could be any word of the message. */
const DISTINCTIVE = /^(?=.*[\d_:-]).{4,}$|^.{9,}$/;
const BLAMES_RESULT = /no tool call found|unexpected|not found in|preced/i;
const TOOL_NAME = /\b(?:tool|function)(?: name| declaration found)?:? (?=\\?['"`]([^'"`\\]{1,200})|([\w.-]*\w))/gi;
const CONTEXT = /In context=\(([^)]*)\)/;

/** What has the first id that the words name. Of several, the one that they blame comes first. */
export function holdersOfId(words: string, { messages }: Transcript): Located[] {
  const blamesResult = BLAMES_RESULT.test(words);
  const holders = new Map<string, { place: Located; isBlamed: boolean }[]>();
  const add = (id: string | undefined, place: Located, isBlamed: boolean): void => {
    if (!id || !DISTINCTIVE.test(id)) return;
    if (!holders.has(id)) holders.set(id, []);
    holders.get(id)?.push({ place, isBlamed });
  };
  for (const message of messages) {
    add(stringIn(message, "id"), message, true);
    for (const part of message.parts) {
      if (part.kind === "call" || part.kind === "result") add(part.id, part, blamesResult === (part.kind === "result"));
    }
  }
  const id = words.match(WORD)?.find((word) => holders.has(word));
  const found = holders.get(id ?? "") ?? [];
  if (/duplicate|unique/i.test(words)) found.reverse();
  return found.toSorted((a, b) => Number(b.isBlamed) - Number(a.isBlamed)).map(({ place }) => place);
}

/** The tools with a name that the words give, each at the place in its schema if they give that too. */
export function namedTools(words: string, { tools = [] }: Transcript): Located[] {
  const names = new Set([...words.matchAll(TOOL_NAME)].map(([, quoted, bare]) => quoted ?? bare));
  const context = stepsOfTuple(CONTEXT.exec(words)?.[1] ?? "");
  const isAboutSchema = /invalid (JSON )?schema/i.test(words);
  const places = tools.flatMap((tool) => {
    const definition = definitionOf(tool);
    if (!names.has(stringIn(definition, "name") ?? "")) return [];
    const schema = isAboutSchema && field(definition, ...SCHEMA_FIELDS);
    return [schema ? descend(schema, context) : tool];
  });
  return /duplicate/i.test(words) ? places.reverse() : places;
}

/** A message that the words count to. Google's counts start at 0 or at 1, so the call's name has to agree. */
export function countedPlace(words: string, { messages, leadCount }: Transcript): Located | undefined {
  const index = /\bmessage (?:at )?index (\d+)/i.exec(words)?.[1];
  if (index) return messages[Number(index)];
  const [, name, position, block] =
    /function call `?(?:default_api[:.])?([\w.-]+)`? (?:, position (\d+)|in the (\d+)\. content block)/i.exec(words) ??
    [];
  if (!name) return undefined;
  const counted = leadCount + Number(position ?? block);
  const candidates = [messages[counted - 1], messages[counted]].flatMap((message) => message?.parts ?? []);
  return candidates.find((part) => part.kind === "call" && part.name === name);
}
