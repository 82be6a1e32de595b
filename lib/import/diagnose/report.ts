import type { JsonPath } from "@/lib/json/source";
import type { Finding } from "@/lib/rules/finding";
import type { Place } from "../recognise/found";

export interface ReportedCall {
  id?: string;
  name: string;
  argumentsText: string;
  fromText?: true;
  providerExecuted?: true;
}

/** A `path`, and a fix's paths, are into the request. */
export interface RequestFinding extends Finding {
  /** The position of the message that it is about, not counting the system messages that open the history. */
  item?: number;
  /** The position of the tool that it is about. */
  tool?: number;
  /** The call that it is about: its position among those of its message or response, and the value in its arguments. */
  call?: { index: number; path?: JsonPath };
  /** It was found in the response. */
  isInResponse?: true;
}

export type PlacedFinding = RequestFinding & Place;

export interface Report {
  format: string;
  calls: ReportedCall[];
  tools: string[];
  findings: PlacedFinding[];
}
