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
export function pageHeaders(rawHeaders: string[], mask: Masker | undefined): Record<string, string> {
  const headers = new Map<string, string>();
  for (const [name, value] of joinedByName(rawHeaders)) {
    if (isWithheld(name)) continue;
    if (!mask) headers.set(name, value);
    else if (name !== "content-encoding" && name !== "content-length") headers.set(name, maskHeader(value, mask));
  }
  return { ...Object.fromEntries(headers), ...IMPOSED };
}

/** From names and values in turn. Node's own object of headers loses one that is named `__proto__`. */
function joinedByName(rawHeaders: string[]): Map<string, string> {
  const joined = new Map<string, string>();
  for (let at = 0; at < rawHeaders.length; at += 2) {
    const [written = "", value = ""] = rawHeaders.slice(at, at + 2);
    const name = written.toLowerCase();
    joined.set(name, joined.has(name) ? `${joined.get(name)}, ${value}` : value);
  }
  return joined;
}

export function maskHeader(value: string, mask: Masker): string {
  return mask(value, true).replaceAll(MASK, HEADER_MASK);
}

function isWithheld(name: string): boolean {
  if (name === RELAY_ERROR_HEADER || name.startsWith("access-control-")) return true;
  return isHopByHop(name) || ACTS_ON_OUR_ORIGIN.has(name);
}
