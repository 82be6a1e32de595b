import { asCode, listOf } from "@/lib/schema/wording";

/** Something that is not in the tools as it was in the description. The kinds are the `openapi/` rules. */
export interface Note {
  kind: "reference" | "left-out" | "changed";
  message: string;
}

const MOST_NAMES = 6;

export const changed = (message: string): Note => ({ kind: "changed", message });
export const leftOut = (message: string): Note => ({ kind: "left-out", message });
export const namesInWords = (names: Iterable<string>): string => listOf([...names].map(asCode), "and", MOST_NAMES);

/** `outcome` completes "…, so". */
export function unresolved(reference: string, outcome: string): Note {
  const cause = reference.startsWith("#")
    ? "leads to nothing in this description"
    : "is outside this description and is not fetched";
  return { kind: "reference", message: `${asCode(reference)} ${cause}, so ${outcome}.` };
}

export const distinct = (notes: Note[]): Note[] => [...new Map(notes.map((note) => [note.message, note])).values()];
