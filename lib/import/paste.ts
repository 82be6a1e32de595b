import { type JsonSource, parseTyped } from "@/lib/json/source";
import { literalsToJson, NotALiteral } from "./literal";

/** Its message says why nothing could be taken from the text. */
export class UnreadablePaste extends Error {}

const CODE_FENCE = /^[^\n]*```[\w-]*[^\S\n]*\n([\s\S]*?)\n\s*```/m;

/** JSON as people paste it: with comments, in a code fence, after an assignment, or as Python or Node printed it. */
export function parsePaste(pasted: string): JsonSource {
  const asJson = parseTyped(pasted);
  if (asJson.source) return asJson.source;
  const fenced = CODE_FENCE.exec(pasted)?.[1];
  const text = fenced ?? pasted;
  const { source, problem } = fenced === undefined ? asJson : parseTyped(fenced);
  if (source) return source;
  try {
    const converted = parseTyped(literalsToJson(text) ?? "").source;
    if (converted) return converted;
  } catch (error) {
    throw error instanceof NotALiteral ? new UnreadablePaste(`This cannot be read: ${error.message}.`) : error;
  }
  throw new UnreadablePaste(`This cannot be read: ${problem.message}.`);
}
