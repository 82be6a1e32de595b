import type { IncomingHttpHeaders } from "node:http";
import { RELAY_ERROR_HEADER } from "@/lib/models/relay-protocol";
import { MASK, type Masker } from "@/lib/session/secrets";
import { isHopByHop } from "./hop-by-hop";

/** The browser would obey these as if our origin had sent them: `clear-site-data` would delete the saved sessions. */
const ACTS_ON_OUR_ORIGIN = new Set([
  "alt-svc",
  "clear-site-data",
  "link",
  "nel",
  "refresh",
  "report-to",
  "reporting-endpoints",
  "set-cookie",
  "strict-transport-security",
  "www-authenticate",
]);

const IMPOSED = {
  // Every target shares the relay's one URL, so nothing may be cached under it.
  "cache-control": "no-store",
  // Whatever its type, the body cannot become a page on our origin.
  "content-disposition": "attachment",
  "content-security-policy": "sandbox; default-src 'none'; frame-ancestors 'none'",
  "x-content-type-options": "nosniff",
};

/** A header cannot hold the usual mask's character. */
const HEADER_MASK = "*".repeat(MASK.length);

/** The upstream's headers as the page gets them. Masking decodes the body and may change its length. */
export function pageHeaders(upstream: IncomingHttpHeaders, mask: Masker | undefined): Record<string, string> {
  const headers: Record<string, string> = {};
  for (const [name, value] of Object.entries(upstream)) {
    if (isWithheld(name)) continue;
    if (!mask) headers[name] = String(value);
    else if (name !== "content-encoding" && name !== "content-length") headers[name] = maskHeader(String(value), mask);
  }
  return { ...headers, ...IMPOSED };
}

export function maskHeader(value: string, mask: Masker): string {
  return mask(value, true).replaceAll(MASK, HEADER_MASK);
}

function isWithheld(name: string): boolean {
  if (name === RELAY_ERROR_HEADER || name.startsWith("access-control-")) return true;
  return isHopByHop(name) || ACTS_ON_OUR_ORIGIN.has(name);
}
