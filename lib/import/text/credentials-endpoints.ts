import type { Span } from "@/lib/json/span";
import { PUBLIC_PARAMETERS } from "@/lib/models/base-url";
import { HEAD_REACH, headOf } from "./log-lines";

const PARAMETER = /[?&](?:amp;)?(?<name>[^?&=#]*)=(?<value>[^&#]+)/dg;
/** Go escapes `&` in JSON. */
const ESCAPED_AMPERSAND = "\\u0026";
const URL_WITH_QUERY = /(?:https?:\/\/|(?<=POST )\/)[^\s"'`\\<>?]{0,500}\?(?:[^\s"'`\\<>)\],]|\\u0026){1,8000}/g;
const OPERATION =
  /(?:\/chat\/completions|\/(?:v\d\w*|openai)\/(?:responses|messages)|:(?:stream)?generateContent)\/?\?/i;
const AS_BASE_URL = /(?:base[-_]?url|api[-_]?base|azure[-_]?(?:openai_)?endpoint)\\*["']?\s*[:=]\s*f?\\*["'`]?$/i;
/** After a field or a call that takes a request's address, or after the request's method. */
const AS_ADDRESS = /(?:(?:url|uri|endpoint)["']?\s*[:=]\s*|(?:fetch|post|request|url)\(\s*|POST["']?,? )f?["'`]?$/i;
const IN_MESSAGE = /\b(?:content|text|output|arguments)\\*["']?\s*[:=]\s*\\*["'](?:[^"\\]|\\.)*$/;

/** Where the values of a URL's query stand in it, except the public ones. */
export function queryValuesIn(url: string): Span[] {
  const unescaped = url.replaceAll(ESCAPED_AMPERSAND, "&".repeat(ESCAPED_AMPERSAND.length));
  return [...unescaped.matchAll(PARAMETER)].flatMap(({ groups, indices }) => {
    const [start = 0, end = 0] = indices?.groups?.value ?? [];
    return PUBLIC_PARAMETERS.has(groups?.name ?? "") ? [] : [{ start, end }];
  });
}

/** The query values of the URLs that requests went to, and not of the links in a conversation. */
export function endpointQueryValues(text: string): Span[] {
  return [...text.matchAll(URL_WITH_QUERY)].flatMap(({ 0: url, index }) => {
    if (!isEndpoint(url, headOf(text, index))) return [];
    return queryValuesIn(url).map(({ start, end }) => ({ start: index + start, end: index + end }));
  });
}

function isEndpoint(url: string, head: string): boolean {
  if (IN_MESSAGE.test(head)) return false;
  if (AS_BASE_URL.test(head)) return true;
  const isOutsideStrings = !/["']|\\n/.test(head) && head.length < HEAD_REACH;
  return OPERATION.test(url) && (isOutsideStrings || AS_ADDRESS.test(head));
}
