import { UnreadableSession } from "../admit";
import { MAX_BYTES_LABEL } from "../limits";

const WHAT_TO_DO = "Copy the whole link again, or ask for the session as a file.";

export function notALink(): UnreadableSession {
  return new UnreadableSession("This is not a Toolfiddle link. A link has #s= followed by the session.");
}

export function cutShort(): UnreadableSession {
  return new UnreadableSession(`This link is cut short: part of it is missing. ${WHAT_TO_DO}`);
}

export function damaged(): UnreadableSession {
  return new UnreadableSession(`This link is damaged: some of its characters have changed. ${WHAT_TO_DO}`);
}

export function newerCodec(version: number): UnreadableSession {
  return new UnreadableSession(
    `This link was made by a newer version of Toolfiddle (link format ${version}). Open it in a newer Toolfiddle.`,
  );
}

export function overLimit(): UnreadableSession {
  return new UnreadableSession(`The session is over the limit of ${MAX_BYTES_LABEL} for a link.`);
}
