import { tryParse } from "@/lib/json/value";
import { admitSession } from "@/lib/session/admit";
import { MAX_BYTES, MAX_BYTES_LABEL } from "@/lib/session/limits";
import { hasSessionLink } from "@/lib/session/link/find";
import { decodeLink } from "@/lib/session/link/link";
import type { Session } from "@/lib/session/types";
import { UnreadablePaste } from "./text/paste";
import { readWholeData } from "./text/read-paste";
import { type PastedTools, readPastedTools } from "./tools";

export type Imported = { kind: "session"; session: Session } | ({ kind: "tools" } & PastedTools);

const SESSION_MARK = /"format"\s*:\s*"toolfiddle"/;

/** Works out what a paste or a file is. It throws with a message for the person who gave it. */
export function readImport(given: string): Imported {
  if (given.length > MAX_BYTES) throw new UnreadablePaste(`This is over the limit of ${MAX_BYTES_LABEL}.`);
  const text = given.trim();
  if (text === "") throw new UnreadablePaste("There is nothing to import: it is empty.");
  if (SESSION_MARK.test(text))
    return { kind: "session", session: admitSession(tryParse(text) ?? JSON.parse(readWholeData(text).compact)) };
  const isJson = /^(\{|\[\s*\{)/.test(text);
  if (!isJson && (hasSessionLink(text) || /^<?https?:\/\//.test(text)))
    return { kind: "session", session: decodeLink(text) };
  return { kind: "tools", ...readPastedTools(given) };
}
