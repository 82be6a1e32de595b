/** What a response says, derived from its text and from nothing else. */
export interface Reading {
  parts: Part[];
  /** In the provider's own word. */
  finishReason?: string;
  usage?: Usage;
  error?: ProviderError;
  /** The format's own ending was seen, or the body was not a stream. */
  ended: boolean;
  /** The positions of frames whose data could not be read. */
  unreadFrames: number[];
  /** The response as one JSON object, in the shape that it has when not streamed. */
  assembled: string;
  /** The frame in which each part began. */
  partFrames?: (number | undefined)[];
  /** The frame that first gave a finish reason. */
  finishFrame?: number;
  oddities?: Oddities;
}

/** What the frames did against their format, where the parts no longer show it. */
export type OddityKind =
  | "missing-index"
  | "reused-index"
  | "skipped-index"
  | "changed-id"
  | "repeated-name"
  | "object-arguments"
  | "changed-arguments"
  | "unopened-call"
  | "call-after-finish"
  | "unnamed-event"
  | "too-deep"
  | "broken-json"
  | "not-json";

export interface Oddity {
  /** The first that had it. */
  frame: number;
  count: number;
  /** The name, index or text that it was first about. */
  detail?: string;
}

export type Oddities = Partial<Record<OddityKind, Oddity>>;

export type Part = TextPart | Call | OtherPart;

export interface TextPart {
  kind: "text" | "reasoning" | "refusal";
  text: string;
  /** It comes with a signature or encrypted state that has to go back. */
  signed?: boolean;
  /** It is the message of a structured reply. */
  fromIntent?: boolean;
}

export interface Call {
  kind: "call";
  /** As sent. None is ever invented. */
  id?: string;
  name: string;
  /** As sent, whether or not it is JSON. */
  argumentsText: string;
  /** The format sends no text for a call without arguments, so empty text is not a fault. */
  emptyMeansNoArguments?: boolean;
  /** It is a custom tool's, whose input is any text. */
  isFreeText?: boolean;
  /** The provider ran it, so nobody is asked for a result. */
  providerExecuted?: boolean;
  /** It was parsed out of the model's text, so it has no id. */
  fromText?: boolean;
}

/** Anything else, such as an image or the result of a tool that the provider ran. */
export interface OtherPart {
  kind: "other";
  type: string;
  json: string;
}

export interface Usage {
  /** Cached tokens included. */
  input?: number;
  /** Reasoning tokens included. */
  output?: number;
  cached?: number;
  reasoning?: number;
  /** In US dollars, from the providers that tell it. */
  cost?: number;
}

export interface ProviderError {
  message: string;
  /** More of the provider's words: an upstream error, or the text that it refused. */
  detail?: string;
  /** The provider's name for this kind of error, such as `overloaded_error`. */
  code?: string;
  /** The field of the request that it blames, in the provider's notation. */
  param?: string;
  frame: number;
}

/** Which frame produced which characters of a part: `frames[i]` wrote up to `ends[i]`. */
export interface Trace {
  frames: number[];
  ends: number[];
}

/** The calls that the client is asked to run. A `CallKey` counts in this list. */
export function callsOf({ parts }: Pick<Reading, "parts">): Call[] {
  return parts.filter((part): part is Call => part.kind === "call" && !part.providerExecuted);
}

/** What the model says to the user, without its reasoning. */
export function spokenText({ parts }: Pick<Reading, "parts">): string {
  return parts.map((part) => (part.kind === "text" || part.kind === "refusal" ? part.text : "")).join("");
}
