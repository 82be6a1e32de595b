import { tryParse } from "@/lib/json/value";
import type { TextCalling } from "@/lib/session/calling";
import type { WireId } from "@/lib/session/types";
import type { Call, Oddity, OddityKind, Reading } from "@/lib/wire/reading";
import type { Report, Rule } from "../rule";
import { quoted } from "../sentences";

export interface CheckedResponse {
  wire: WireId;
  reading: Reading;
  /** A body that came whole is one frame. */
  frameCount: number;
  status?: number;
  /** Undefined when the tools are unknown. */
  toolNames?: readonly string[];
  /** The request's tool choice demanded a call. */
  isForced?: boolean;
  /** Set if calls were to be read out of the text. */
  calling?: TextCalling;
}

export interface ResponseExample {
  wire: WireId;
  body: string;
  status?: number;
}

export type ResponseRule = Rule<CheckedResponse, ResponseExample>;

export const lastFrame = ({ frameCount }: CheckedResponse): number => Math.max(0, frameCount - 1);
export const finishFrame = (response: CheckedResponse): number => response.reading.finishFrame ?? lastFrame(response);

export const theCall = (name: string | undefined): string => (name ? `the call of ${quoted(name)}` : "a call");

/** The calls that the server itself hands to the client, each with the frame that opened it. */
export function openedCalls({ parts, partFrames }: Reading): (Call & { frame: number })[] {
  return parts.flatMap((part, position) =>
    part.kind === "call" && !part.providerExecuted && !part.fromText
      ? [{ ...part, frame: partFrames?.[position] ?? 0 }]
      : [],
  );
}

/** One report for all the frames that have an oddity, at the first of them. */
export function reportOddity(reading: Reading, kind: OddityKind, describe: (oddity: Oddity) => string): Report[] {
  const oddity = reading.oddities?.[kind];
  if (!oddity) return [];
  const repeats = oddity.count > 1 ? ` This happens ${oddity.count} times.` : "";
  return [{ frame: oddity.frame, message: describe(oddity) + repeats }];
}

/** The last part, if it is a call whose arguments may have been going on when the response stopped. */
export function callInProgress({ wire, reading, frameCount }: CheckedResponse): Call | undefined {
  const last = reading.parts.at(-1);
  if (last?.kind !== "call" || (wire === "gemini" && !last.fromText)) return undefined;
  // In a whole body, Anthropic closes what it has of the input, so that the cut does not show.
  const hidesCut = wire === "anthropic" && frameCount === 1 && !last.fromText;
  return hidesCut || tryParse(last.argumentsText) === undefined ? last : undefined;
}
