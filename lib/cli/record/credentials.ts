import type { IncomingHttpHeaders } from "node:http";
import { asObject, tryParse } from "@/lib/json/value";
import { readBaseUrl } from "@/lib/models/base-url";
import { isKeyLike, maskerOf, SECRET_SHAPE } from "@/lib/session/secrets";

const CREDENTIAL_HEADER = /auth|key|token|secret|cookie|passw|signature/;
const CREDENTIAL_FIELD = /^auth(oriz|entic)ation|(^|_)(headers|token|password|secret|(api|access)_?key)$/i;
/** The conversation and the schemas are the user's text, whatever their members are called. */
const TEXT_FIELD = /^(messages|input|contents|properties)$/;

/** The credentials in an app's headers, and the parts of them that a server may echo alone. */
export function headerCredentials(headers: IncomingHttpHeaders): string[] {
  const inHeaders = Object.entries(headers).flatMap(([name, value]) =>
    CREDENTIAL_HEADER.test(name) ? [String(value)] : (String(value).match(SECRET_SHAPE) ?? []),
  );
  const cookies = (headers.cookie ?? "").split(";").map((cookie) => cookie.slice(cookie.indexOf("=") + 1));
  const [, basic = ""] = /^Basic +(.*)/i.exec(headers.authorization ?? "") ?? [];
  const [user = "", ...password] = Buffer.from(basic, "base64").toString().split(":");
  return [...inHeaders, ...[...cookies, user].filter(isKeyLike), password.join(":")].filter(Boolean);
}

/** Those that a request hands on in its body, such as the token of an MCP server that the provider is to call. */
export function bodyCredentials(body: string): string[] {
  const found: string[] = [];
  const waiting = [{ value: tryParse(body), isCredential: false }];
  for (const { value, isCredential } of waiting) {
    if (typeof value === "string") found.push(...(isCredential ? [value] : (readBaseUrl(value)?.secrets ?? [])));
    for (const [name, member] of Object.entries(Array.isArray(value) ? value : asObject(value))) {
      if (TEXT_FIELD.test(name)) continue;
      waiting.push({ value: member, isCredential: isCredential || CREDENTIAL_FIELD.test(name) });
    }
  }
  return found.filter(isKeyLike);
}

/** Some gateways take the key in the path as well. */
export function maskedPath(path: string, headers: IncomingHttpHeaders): string {
  return maskerOf([...headerCredentials(headers).filter(isKeyLike), ...(path.match(SECRET_SHAPE) ?? [])])(path);
}
