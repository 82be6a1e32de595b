import { validateHeaderName, validateHeaderValue } from "node:http";
import * as v from "valibot";
import { FORWARD_HEADER, KEY_PLACEHOLDER } from "@/lib/models/relay-protocol";
import type { HeaderList } from "@/lib/session/types";
import { ApiError } from "../server/api-error";
import { isHopByHop } from "./hop-by-hop";
import type { Target } from "./targets";

const KEY_HEADERS = ["authorization", "x-api-key", "x-goog-api-key"];
const NEVER_SENT = new Set(["host", "cookie", "content-length", "expect"]);
const headerList = v.array(v.strictTuple([v.string(), v.string()]));

/** The headers that the page listed, with the target's credentials put in. */
export function upstreamHeaders(encodedList: string | undefined, target: Target): Record<string, string> {
  const headers = new Headers();
  for (const [listedName, listedValue] of decodeList(encodedList)) {
    const name = listedName.toLowerCase();
    if (NEVER_SENT.has(name) || isHopByHop(name)) continue;
    const value = listedValue.includes(KEY_PLACEHOLDER) ? insertKey(name, listedValue, target) : listedValue;
    requireSendable(name, value);
    headers.append(name, value);
  }
  if (target.baseUrl.basicAuthorization) headers.set("authorization", target.baseUrl.basicAuthorization);
  return Object.fromEntries(headers);
}

function decodeList(encodedList = "[]"): HeaderList {
  try {
    return v.parse(headerList, JSON.parse(decodeURIComponent(encodedList)));
  } catch {
    throw new ApiError(400, `The ${FORWARD_HEADER} header must hold a URI-encoded JSON list of name and value pairs.`);
  }
}

function insertKey(name: string, value: string, { key, baseUrl }: Target): string {
  if (!KEY_HEADERS.includes(name)) {
    throw new ApiError(403, `A key from the environment can go only in these headers: ${KEY_HEADERS.join(", ")}.`);
  }
  if (!key) throw new ApiError(403, `Toolfiddle found no key for ${baseUrl.masked} in its environment.`);
  return value.split(KEY_PLACEHOLDER).join(key.value);
}

function requireSendable(name: string, value: string): void {
  try {
    validateHeaderName(name);
    validateHeaderValue(name, value);
  } catch {
    throw new ApiError(400, `The header ${JSON.stringify(name)} has a character that HTTP does not allow.`);
  }
}
