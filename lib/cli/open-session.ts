import { readImport } from "@/lib/import/read-import";
import { hasSessionLink } from "@/lib/session/link/find";
import type { Session } from "@/lib/session/types";
import { readInput } from "./check/read-input";

export const isLink = (argument: string): boolean => /^https?:\/\//i.test(argument) || hasSessionLink(argument);

/** The session in a file or a link, which is never fetched. It throws with a message for the user. */
export async function openSession(argument: string): Promise<Session> {
  const imported = readImport(isLink(argument) ? argument : await readInput(argument));
  if (!("session" in imported)) throw new Error("It holds tools, and no session.");
  if ("warning" in imported && imported.warning) console.error(imported.warning);
  return imported.session;
}
