const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
const HEADER_VALUE = /^[\t\x20-\x7e\xa0-\xff]*$/;
/** A browser drops these from a request without a word. */
const BROWSER_OWNED =
  /^(accept-(charset|encoding)|connection|content-length|cookie|date|dnt|expect|host|keep-alive|origin|referer|te|trailer|transfer-encoding|upgrade|user-agent|via|(proxy|sec|access-control-request)-.*)$/i;

export const isHeaderName = (name: string): boolean => HEADER_NAME.test(name);

/** Why a header cannot be sent. The value is never repeated, since it may be a key. */
export function headerProblem(name: string, value: string, sender: "page" | "relay"): string | undefined {
  if (!isHeaderName(name)) return `\`${name}\` is not a legal header name.`;
  if (sender === "page" && BROWSER_OWNED.test(name)) return `A page may not set the header \`${name}\`.`;
  if (HEADER_VALUE.test(value)) return undefined;
  return `The key or value for the header \`${name}\` has a character that headers cannot carry.`;
}
