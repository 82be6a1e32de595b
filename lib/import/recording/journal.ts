import { asArray, asObject, tryParse } from "@/lib/json/value";
import { admitSession, UnreadableSession } from "@/lib/session/admit";
import type { Session } from "@/lib/session/types";
import { readWholeData } from "../text/read-paste";
import { showingRecorded } from "./recorded-request";

// A recording is a session that is only ever added to, so that each exchange is one line at the end of its file.

const FORMAT = "toolfiddle-recording";
const MARK = /"format"\s*:\s*"toolfiddle-recording"/;

/** What one exchange adds to the session's lists. */
export type Entry = Pick<Session, "texts" | "turns">;

export const firstLineOf = (session: Session): string => `${JSON.stringify({ format: FORMAT, session })}\n`;
export const lineOf = (entry: Entry): string => `${JSON.stringify(entry)}\n`;
export const isRecording = (text: string): boolean => MARK.test(text);

/** As it was written, or as a tool such as `jq` lays it out. */
function valuesIn(text: string): unknown[] {
  const lines = text.split(/[\r\n]/).filter((line) => line.trim());
  if (asObject(tryParse(lines[0] ?? "")).format === FORMAT) return lines.map(tryParse);
  return [JSON.parse(readWholeData(text).compact)].flat();
}

/** It opens on its last exchange. `isCut` says that the last line was only partly written, and is left out. */
export function readRecording(text: string): { session: Session; isCut: boolean } {
  const [first, ...entries] = valuesIn(text);
  const isCut = entries.length > 0 && entries.at(-1) === undefined;
  if (isCut) entries.pop();
  const damaged = [first, ...entries].indexOf(undefined);
  if (damaged !== -1) throw new UnreadableSession(`The recording is damaged: line ${damaged + 1} is not JSON.`);
  const listed = (list: keyof Entry): unknown[] => entries.flatMap((entry) => asArray(asObject(entry)[list]));
  const session = admitSession({
    ...asObject(asObject(first).session),
    texts: listed("texts"),
    turns: listed("turns"),
  });
  return { session: showingRecorded(session, session.turns.length - 1), isCut };
}
