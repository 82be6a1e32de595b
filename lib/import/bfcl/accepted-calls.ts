import { type JsonSource, parseStrict } from "@/lib/json/source";

export interface AcceptedCall {
  name: string;
  /** An object that has a list of accepted values for each parameter. */
  parameters: JsonSource;
}

/** Of an answer that `readBfclFile` let in. */
export function acceptedCalls(groundTruth: string): AcceptedCall[] {
  const calls = parseStrict(groundTruth).source?.items ?? [];
  return calls.flatMap(({ members }) => members.map(([name, parameters]) => ({ name, parameters })));
}

/** Inside an object, a few answers give a value by itself where a list of them belongs. */
export const alternativesOf = (accepted: JsonSource): JsonSource[] =>
  accepted.type === "array" ? accepted.items : [accepted];

export const isOmission = (accepted: JsonSource): boolean => accepted.string === "";
