import { type Imported, readImport } from "@/lib/import/read-import";
import { hasSessionLink } from "@/lib/session/link/find";
import type { Session } from "@/lib/session/types";
import { readInput } from "./check/read-input";

export const isLink = (argument: string): boolean => /^https?:\/\//i.test(argument) || hasSessionLink(argument);

/** What a file or a link holds. A link is never fetched. It throws with a message for the user. */
export async function openInput(argument: string): Promise<Imported> {
  return readImport(isLink(argument) ? argument : await readInput(argument));
}

export const openSession = async (argument: string): Promise<Session> => sessionIn(await openInput(argument));

export function sessionIn(imported: Imported): Session {
  if (imported.kind === "bfcl") throw new Error("It is a BFCL file, which `toolfiddle test` runs.");
  if (!("session" in imported)) throw new Error("It holds tools, and no session.");
  if ("warning" in imported && imported.warning) console.error(imported.warning);
  return imported.session;
}
