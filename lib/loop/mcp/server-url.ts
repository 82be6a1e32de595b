import { readBaseUrl } from "@/lib/models/base-url";
import { isKeyLike, MASK } from "@/lib/session/secrets";

export interface ServerUrl {
  /** Without `user:password@`, which `fetch` refuses. */
  href: string;
  basicAuthorization?: string;
  /** Without credentials. It names the server in a session. */
  label: string;
  secrets: string[];
}

/** Hosted MCP servers often have their credential in the path, so any segment that is like a key counts as one. */
export function readServerUrl(typed: string): ServerUrl | undefined {
  const base = readBaseUrl(typed);
  if (!base) return undefined;
  const { origin, pathname, search } = new URL(typed.trim());
  const segments = pathname.split("/");
  const maskedPath = segments.map((segment) => (isKeyLike(segment) ? MASK : segment)).join("/");
  const [, maskedQuery] = base.masked.split("?");
  const maskedOrigin = base.basicAuthorization ? origin.replace("://", `://${MASK}@`) : origin;
  return {
    href: origin + pathname + search,
    basicAuthorization: base.basicAuthorization,
    label: maskedOrigin + maskedPath + (maskedQuery ? `?${maskedQuery}` : ""),
    secrets: [...base.secrets, ...segments.filter(isKeyLike)],
  };
}
