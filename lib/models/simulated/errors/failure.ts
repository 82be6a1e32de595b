import type { JsonObject } from "@/lib/json/value";
import { reportsFailure } from "@/lib/rules/history/reports-failure";
import type { PastCall, PastResult } from "@/lib/wire/request-view";
import { isEmpty, isRecord, isScalar, parseExact, scalarText } from "../exact-json";
import { mentions } from "./mentions";

/** A result that is an error. */
export interface Failure {
  /** The error itself, without the object that wraps it. */
  cause: unknown;
  /** All that it says, as one text of bounded length. */
  words: string;
}

const MAX_WORDS = 4000;
/** An unflagged text shows that it is an error this early, or not at all. */
const OPENING = 200;

const ERROR_OPENINGS = [
  /^\W*(?:denied:|error\W+(?:code|\w{0,20}\d)|invalid|malformed|unable to|could not|cannot|something went wrong|bad (?:request|gateway))/i,
  /^\W*(?:unknown|unexpected|unrecogni[sz]ed|missing|duplicate|no such) (?:tool|function|param|arg|key|field|prop|requ)/i,
  /^\W*(?:\w+ ){0,3}(?:timed out|time-?out\W*$|rate.limit(?:ed| exceeded| reached)|too many requests)/i,
  /^\W*(?:\w+ ){0,2}(?:temporarily unavailable|(?:permission|access) denied|service unavailable|(?:try again|retry)\b)/i,
  /^(?:http [45]\d\d|[45]\d\d\W+(?:bad|unauth|forbidden|not found|unprocessable|too many|internal|service|gateway))/i,
  /^(?:E(?:RR)?(?:[_-]\w+|\d+)|ETIMEDOUT|ECONN[A-Z]+|[A-Z_]*(?:ERROR|INVALID|FAILED)[A-Z\d_]*)$/,
  /^`?[a-z_][\w.[\]]*`? (?:must|is required|is missing)\b/,
];
const COMPLAINT =
  /\b(?:must|should be|has to be|needs to be|expected|required|missing|invalid|unknown|not (?:an?|valid|allowed|JSON)|no (?:such|tool)|did you mean|too (?:large|big)|twice|duplicated?|cut off|truncated|encoded|concatenated|empty|omit|leave (?:it )?out|remove)\b/i;
const ABOUT_A_CALL = /\b(?:arguments?|parameters?|JSON|tool)\b/i;
/** These say nothing, and could be taken for the name of a parameter. */
const ENVELOPE_KEY = /^(?:error|code|message|status|type|\d+)$/;
const TRANSIENT =
  /time-?out|timed.?out|rate.?limit|too many requests|\b(?:429|50[234])\b|temporar|unavailable|overloaded|ECONNRESET/i;
const ASKS_FOR_RETRY = /\bretry\b|\b(?:try|call|send)\b[^\n]{0,80}?\bagain\b/i;
const FORBIDS_RETRY = /\b(?:do not|don['’]t|never|no use|no point in)\s+(?:re)?(?:try|call)|\bretry\w*: false/i;

/** The OpenAI formats have no error flag, so there the content decides. `value` is the parsed result, or its text. */
export function failureIn(result: PastResult, value: unknown, call: PastCall | undefined): Failure | undefined {
  const isFailure =
    result.isError || reportsFailure(result.text) || (typeof value === "string" && readsAsError(value, call));
  if (!isFailure) return undefined;
  const error = isRecord(value) ? value.error : undefined;
  const cause = error && error !== true && !isEmpty(error) ? error : value;
  return { cause, words: wordsOf(value).slice(0, MAX_WORDS) };
}

/** People write errors without saying that they are errors: "limit must be an integer". */
function readsAsError(text: string, call: PastCall | undefined): boolean {
  const opening = text.slice(0, OPENING);
  if (ERROR_OPENINGS.some((pattern) => pattern.test(opening))) return true;
  if (!call || text.length > MAX_WORDS || !COMPLAINT.test(opening)) return false;
  // "Passwords must be long" may be just what was searched for, so a complaint has to be about the call.
  const values = parseExact(call.argumentsText);
  const names = [call.name, ...(isRecord(values) ? Object.keys(values) : [])];
  return ABOUT_A_CALL.test(opening) || names.some((name) => mentions(opening, name));
}

function wordsOf(value: unknown): string {
  if (isScalar(value)) return scalarText(value);
  const fields = Object.entries(value as JsonObject);
  return fields.map(([key, field]) => (ENVELOPE_KEY.test(key) ? "" : `${key}: `) + wordsOf(field)).join(", ");
}

export const isDenial = ({ words }: Failure): boolean => /^(?:\w+[:,] )*denied:/i.test(words);

export const forbidsRetry = ({ words }: Failure): boolean => FORBIDS_RETRY.test(words);

export const isTransient = ({ words }: Failure): boolean => TRANSIENT.test(words);

/** "Fix the arguments and try again" does not ask for the same call. */
export const asksForRetry = ({ words }: Failure): boolean =>
  ASKS_FOR_RETRY.test(words) && !COMPLAINT.test(words) && !/\b(?:different|another|other|fix|correct)/i.test(words);
