import { isRecorded } from "@/lib/import/recording/conversations";
import type { Entry } from "@/lib/import/recording/journal";
import { RECORDING_PATH, type RecordingLine } from "@/lib/import/recording/protocol";
import { showingRecorded } from "@/lib/import/recording/recorded-request";
import { TOKEN_HEADER } from "@/lib/models/relay-protocol";
import { emptySession } from "@/lib/session/create";
import { branchTo } from "@/lib/session/tree";
import type { Session } from "@/lib/session/types";
import { useLocalServer } from "./local-server";
import { useLoop } from "./loop-control";
import { useRecording } from "./recording-store";
import { openRecorded } from "./session-actions";
import { currentSession, useSession } from "./session-store";
import { loadRecord } from "./storage/records";
import { readStored, writeStored } from "./web-storage";

/** In the tab's storage: the launch token and the id of the session that follows its recording. */
const FOLLOWER_NAME = "recording";

let recorded: Session = emptySession();

const followerMark = (): string => `${useLocalServer.getState().token} ${useSession.getState().id}`;

/** Follows `toolfiddle record` until it ends. */
export async function followRecording(baseUrl: string, isLaunch: boolean): Promise<void> {
  if (useRecording.getState().baseUrl) return;
  useRecording.setState({ baseUrl });
  const { token } = useLocalServer.getState();
  const [followedToken, followerId = ""] = readStored("tab", FOLLOWER_NAME)?.split(" ") ?? [];
  // A follower that was still empty has not been stored, and so is gone after a reload.
  let isNew = followedToken === token ? !(await loadRecord(followerId)) : isLaunch;
  try {
    for await (const lines of recordingLines(token)) {
      for (const line of lines) take(line);
      // The first status comes after everything that was recorded before.
      if (useRecording.getState().inFlight === undefined) continue;
      if (isNew) await openRecording();
      else catchUp();
      isNew = false;
    }
  } catch {
    // The command has been stopped, which is how every recording ends.
  }
  useRecording.setState({ hasEnded: true, inFlight: 0 });
}

async function* recordingLines(token: string): AsyncGenerator<RecordingLine[]> {
  const response = await fetch(RECORDING_PATH, { headers: { [TOKEN_HEADER]: token } });
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
    const [first = "", ...others] = chunk.value.split("\n");
    const lines = [unfinished + first, ...others];
    unfinished = lines.pop() ?? "";
    yield lines.map((line) => JSON.parse(line));
  }
}

function take(line: RecordingLine): void {
  if ("session" in line) recorded = line.session;
  else if ("turns" in line) recorded = extended(recorded, line);
  else useRecording.setState(line);
}

function extended(session: Session, { texts, turns }: Entry): Session {
  return { ...session, texts: [...session.texts, ...texts], turns: [...session.turns, ...turns] };
}

/** All that has been recorded, as a new session that then follows. */
export async function openRecording(): Promise<void> {
  const before = useSession.getState().id;
  const session = showingRecorded(recorded, recorded.turns.length - 1);
  await openRecorded(session);
  if (useSession.getState().id === before) return;
  writeStored("tab", FOLLOWER_NAME, followerMark());
  catchUp();
}

function catchUp(): void {
  const session = currentSession();
  const isFollower = readStored("tab", FOLLOWER_NAME) === followerMark();
  const ownCount = isFollower ? recordedLength(session) : 0;
  const news = { texts: recorded.texts.slice(session.texts.length), turns: recorded.turns.slice(ownCount) };
  // Turns are numbered by position, so there is no room for the recording's after one of the user's own.
  // Texts are too, and a repeat's variant adds some without a turn.
  const hasOwnTexts = session.texts.some((text, position) => text !== recorded.texts[position]);
  const canFollow = isFollower && !hasOwnTexts && ownCount === session.turns.length && !useLoop.getState().busy;
  useRecording.setState({ unseen: canFollow ? 0 : news.turns.filter(({ kind }) => kind === "model").length });
  if (canFollow && news.turns.length > 0)
    useSession.setState({ session: following(extended(session, news), ownCount) });
}

/** How many of a session's turns, from its first, are the recording's. Each exchange ends in its model turn. */
function recordedLength({ turns }: Session): number {
  return turns.findLastIndex(isRecorded) + 1;
}

/** The newest exchange comes on screen, unless the user has gone to another conversation. Then that one goes on. */
function following(session: Session, firstNew: number): Session {
  const { turns, head } = session;
  const followsAll = (head ?? -1) === firstNew - 1 && !useRecording.getState().hasChosen;
  const continues = (id: number): boolean => branchTo(turns, id).some((turn) => turn.id === head);
  const next = turns.slice(firstNew).findLast(({ kind, id }) => kind === "model" && (followsAll || continues(id)));
  return next ? showingRecorded(session, next.id) : session;
}
