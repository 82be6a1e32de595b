import { pairCases } from "./pair";
import { readBfclFile } from "./read-file";
import type { BfclCase } from "./types";

export const FERRY = {
  name: "ferry.book",
  description: "Book a ferry crossing.",
  parameters: {
    type: "dict",
    properties: {
      port: { type: "string" },
      seats: { type: "integer" },
      budget: { type: "float" },
      decks: { type: "array", items: { type: "integer" } },
      position: { type: "tuple", items: { type: "float" } },
      car: { type: "dict", properties: { make: { type: "string" }, length: { type: "float" } } },
      pets: { type: "array", items: { type: "dict" } },
      tag: { type: "any" },
    },
    required: ["port"],
  },
};

/** A line of a question file, for tests. */
export function questionLine(id: string, content = "Book the ferry to Bodø.", functions: object[] = [FERRY]): string {
  return JSON.stringify({ id, question: [[{ role: "user", content }]], function: functions });
}

/** Each of `accepted` is the JSON text of one call's accepted values. */
export function answerLine(id: string, ...accepted: string[]): string {
  return `{"id": "${id}", "ground_truth": [${accepted.map((values) => `{"ferry.book": ${values}}`).join(", ")}]}`;
}

export const casesIn = (...lines: string[]): BfclCase[] => pairCases(readBfclFile(lines.join("\n")));
