import type { Span } from "@/lib/json/span";
import type { Excerpt } from "./excerpt";
import type { Paste } from "./paste";

const REQUEST_LINE = /\b(?:POST|GET|PUT) {1,3}"?(https?:\/\/[^\s"']+|\/[^\s"']*)/dg;
const OPERATION_URL =
  /(?<!(?:POST|GET|PUT) {1,3}"?)\b(https?:\/\/[^\s"']{1,300}?(?:\/messages|\/completions|\/responses|[gG]enerateContent)\b[^\s"']*)/dg;
const HOST = /^[> ]*(?:host|:authority): *(\S+)/im;
const STATUS = /(?:\bHTTP\/[\d.]+"? +|Error(?: code)?: +|\b[Ss]tatus(?:[ _]?[Cc]ode)?(?:[:=] ?| ))([2-5]\d\d)\b/dg;
const HEADERS_REACH = 2000;

/** What request lines, status lines and the SDKs' errors say in a stretch that holds no data. */
export function httpFacts(excerpt: Excerpt, stretch: Span): Pick<Paste, "urls" | "statuses"> {
  const text = excerpt.text.slice(stretch.start, stretch.end);
  const spanOf = (found: RegExpExecArray): Span => {
    const [start, end] = found.indices?.[1] ?? [0, 0];
    return excerpt.spanOf({ start: stretch.start + start, end: stretch.start + end });
  };
  const urlOf = ({ 1: target = "", index }: RegExpExecArray): string => {
    const host = target.startsWith("/") && HOST.exec(text.slice(index, index + HEADERS_REACH))?.[1];
    if (!host) return target;
    return `${/^(?:localhost|127\.)|:(?!443$)\d+$/.test(host) ? "http" : "https"}://${host}${target}`;
  };
  const urls = [...text.matchAll(REQUEST_LINE), ...text.matchAll(OPERATION_URL)].sort((a, b) => a.index - b.index);
  return {
    urls: urls.map((found) => ({ span: spanOf(found), url: urlOf(found) })),
    statuses: [...text.matchAll(STATUS)].map((found) => ({ span: spanOf(found), status: Number(found[1]) })),
  };
}
