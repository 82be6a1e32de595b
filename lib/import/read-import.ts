import { tryParse } from "@/lib/json/value";
import { admitSession } from "@/lib/session/admit";
import { MAX_BYTES, MAX_BYTES_LABEL } from "@/lib/session/limits";
import { hasSessionLink } from "@/lib/session/link/find";
import { decodeLink } from "@/lib/session/link/link";
import type { Session } from "@/lib/session/types";
import { readBfclFile } from "./bfcl/read-file";
import { looksLikeBfcl } from "./bfcl/records";
import type { BfclFile } from "./bfcl/types";
import { sessionFromPaste } from "./open-paste";
import { recognise } from "./recognise/recognise";
import { isRecording, readRecording } from "./recording/journal";
import { withoutCredentials } from "./text/credentials";
import { UnreadablePaste } from "./text/paste";
import { readWholeData } from "./text/read-paste";
import { type PastedTools, readPastedTools } from "./tools";

export type Imported =
  | { kind: "session"; session: Session; warning?: string }
  | { kind: "log"; session: Session; maskedCount: number }
  | { kind: "bfcl"; file: BfclFile }
  | ({ kind: "tools" } & PastedTools);

const SESSION_MARK = /"format"\s*:\s*"toolfiddle"/;

/** Works out what a paste or a file is. It throws with a message for the person who gave it. */
export function readImport(given: string): Imported {
  if (given.length > MAX_BYTES) throw new UnreadablePaste(`This is over the limit of ${MAX_BYTES_LABEL}.`);
  const text = given.trim();
  if (text === "") throw new UnreadablePaste("There is nothing to import: it is empty.");
  if (looksLikeBfcl(text)) return { kind: "bfcl", file: readBfclFile(given) };
  if (isRecording(text)) {
    const { session, isCut } = readRecording(text);
    return {
      kind: "session",
      session,
      warning: isCut ? "The recording breaks off in its last exchange, which is left out." : undefined,
    };
  }
  if (SESSION_MARK.test(text))
    return { kind: "session", session: admitSession(tryParse(text) ?? JSON.parse(readWholeData(text).compact)) };
  const holdsData = /\{\s*["']/.test(text);
  if (!holdsData && (hasSessionLink(text) || /^<?https?:\/\//.test(text)))
    return { kind: "session", session: decodeLink(text) };
  return readLog(given);
}

function readLog(given: string): Imported {
  const { text, count } = withoutCredentials(given);
  const found = recognise(text);
  if (found.exchanges.every(({ request, response }) => request?.holds === "tools" && !response)) {
    return { kind: "tools", ...readPastedTools(given) };
  }
  return { kind: "log", session: sessionFromPaste(text, found), maskedCount: count };
}
