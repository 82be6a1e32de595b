import { applyEdits } from "@/lib/json/edit";
import type { JsonEdit } from "@/lib/json/edit-types";
import { indentJson } from "@/lib/json/indent";
import { type JsonPath, parseStrict } from "@/lib/json/source";
import { placeOfError } from "@/lib/rules/provider/place-of-error";
import type { Target } from "@/lib/rules/target";
import type { StoredPaste, WireId } from "@/lib/session/types";
import type { ProviderError } from "@/lib/wire/reading";
import { readTranscript } from "@/lib/wire/transcript/transcript";
import { cutFindings, diagnoseExchange } from "./diagnose/diagnose";
import { historyFindings } from "./diagnose/messages";
import type { RequestFinding } from "./diagnose/report";
import { type Landing, landingOf } from "./landing/landing";
import { type Found, type FoundExchange, isWholeRequest, type Place, wireOfExchange } from "./recognise/found";
import { recognise } from "./recognise/recognise";
import { UnreadablePaste } from "./text/paste";

// What the page asks about a paste, or about a request of its own. All of it runs in a worker.

/** One exchange of a paste. */
export type PasteSource = { kind: "paste" } & Omit<StoredPaste, "leaf" | "setup">;

/** A request that Toolfiddle composed, or that was edited here. */
export interface BodySource {
  kind: "body";
  text: string;
  wire: WireId;
  target: Target;
  isStreamed?: boolean;
}

export type Source = PasteSource | BodySource;

export interface Review {
  wire: WireId;
  findings: (RequestFinding & Partial<Place>)[];
}

interface PasteOutline {
  /** Of each exchange. */
  descriptions: string[];
  /** The exchange holds a body that can be sent as it is. */
  isRequest: boolean;
}

function chosenIn({ exchanges }: Found, { exchange, withoutResponse }: PasteSource): FoundExchange {
  const chosen = exchanges[exchange] ?? exchanges[0];
  return withoutResponse ? { ...chosen, response: undefined } : chosen;
}

function exchangeOf(source: Source): FoundExchange {
  if (source.kind === "paste") return chosenIn(recognise(source.text), source);
  const { text, wire, target } = source;
  const { source: body, problem } = parseStrict(text);
  if (body?.type !== "object") throw new UnreadablePaste(problem?.message ?? "it is not a JSON object");
  const placeOf = (): Place => ({ span: { start: 0, end: 0 } });
  const edited = (edits: JsonEdit[]): string | undefined => applyEdits(text, edits);
  const request = { wire, body, holds: "request" as const, isTranslated: false, placeOf, edited };
  return { format: `${wire}-request`, description: "a request", target, request, isStreamed: source.isStreamed };
}

/** Of a body, only the history: the page checks its tools and calls where they stand. */
export function review(source: Source): Review {
  if (source.kind === "body") {
    const { wire, target } = source;
    const body = parseStrict(source.text).source;
    if (!body) return { wire, findings: [] };
    const transcript = readTranscript(wire, body);
    return { wire, findings: historyFindings({ transcript, target, isTranslated: false, mayEndOnCalls: true }) };
  }
  const found = recognise(source.text);
  const exchange = chosenIn(found, source);
  const wire = wireOfExchange(exchange);
  return { wire, findings: [...diagnoseExchange(exchange, found.cuts).findings, ...cutFindings(found)] };
}

export function outline({ text, exchange }: PasteSource): PasteOutline {
  const { exchanges } = recognise(text);
  const request = exchanges[exchange]?.request;
  return {
    descriptions: exchanges.map(({ description }) => description),
    isRequest: request !== undefined && isWholeRequest(request),
  };
}

export const landingFrom = (source: Source): Landing => landingOf(exchangeOf(source));

export interface Mended {
  before: string;
  after: string;
  /** The change could be made in the pasted text itself. */
  isOwnText: boolean;
  landing: Landing;
}

/** The text with a fix made, and the request that results. The response, which was to another request, is left behind. */
export function mend(source: Source, edits: JsonEdit[]): Mended {
  const exchange = exchangeOf(source);
  const { request } = exchange;
  if (!request) throw new Error("There is no request to change.");
  const own = request.edited(edits);
  if (own !== undefined) {
    const landing = landingFrom({ ...source, text: own });
    const isOwnText = source.kind === "paste";
    return { before: source.text, after: own, isOwnText, landing: { ...landing, response: undefined } };
  }
  const before = indentJson(request.body.compact);
  const after = applyEdits(before, edits);
  const body = parseStrict(after ?? "").source;
  if (after === undefined || !body) throw new Error("This fix cannot be made in this text.");
  const landing = landingOf({ ...exchange, request: { ...request, body }, response: undefined });
  return { before, after, isOwnText: false, landing };
}

/** The place in a request that the provider's error names. */
export function namedPlace(wire: WireId, requestText: string, error: ProviderError): JsonPath | undefined {
  const { source } = parseStrict(requestText);
  return source && placeOfError(error, readTranscript(wire, source));
}
