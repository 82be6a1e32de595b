import { MASK, SECRET_SHAPE } from "@/lib/session/secrets";

/** Query parameters that select an API. Any other may be a credential. */
export const PUBLIC_PARAMETERS = new Set(["api-version", "alt"]);
/** The path of one operation, which people often paste along with the base. */
const OPERATION_PATH = /\/(chat\/completions|responses|messages|models\/[^/]+:\w+)$/;

export interface BaseUrl {
  origin: string;
  /** Origin and path, without a trailing slash. */
  root: string;
  /** Empty, or `?…` to be added to every request. */
  query: string;
  /** From `user:password@`, which `fetch` refuses in a URL. */
  basicAuthorization?: string;
  /** The form that a session may hold. */
  masked: string;
  secrets: string[];
}

/** Undefined unless the text is an HTTP(S) URL. */
export function readBaseUrl(typed: string): BaseUrl | undefined {
  const text = typed.trim();
  if (!/^https?:\/\//i.test(text) || !URL.canParse(text)) return undefined;
  const url = new URL(text);
  const root = url.origin + url.pathname.replace(/\/+$/, "").replace(OPERATION_PATH, "");
  const secrets: string[] = root.match(SECRET_SHAPE) ?? [];

  const maskedParameters = [...url.searchParams].map(([name, value]) => {
    if (PUBLIC_PARAMETERS.has(name)) return `${name}=${encodeURIComponent(value)}`;
    secrets.push(value || name);
    return value ? `${encodeURIComponent(name)}=${MASK}` : MASK;
  });
  let masked = root.replace(SECRET_SHAPE, MASK) + (url.search ? `?${maskedParameters.join("&")}` : "");

  let basicAuthorization: string | undefined;
  if (url.username || url.password) {
    const credentials = btoa(unescape(`${url.username}:${url.password}`));
    basicAuthorization = `Basic ${credentials}`;
    secrets.push(unescape(url.password || url.username), credentials);
    masked = masked.replace("://", `://${MASK}@`);
  }
  return { origin: url.origin, root, query: url.search, basicAuthorization, masked, secrets };
}
