import { admitSession, UnreadableSession } from "../admit";
import type { Session } from "../types";
import { compress, decompress } from "./compression";
import { seal, unseal } from "./envelope";
import { pack } from "./pack";
import { damaged } from "./refusals";
import { unpack } from "./unpack";

/** Throws `UnreadableSession` for a session that is too large for its link to open. */
export function encodeLink(session: Session, address: string): string {
  const [page] = address.split("#");
  const packed = pack(session);
  // The sender can do something about a session that is over the limit, and the receiver cannot.
  unpack(packed);
  return `${page}#s=${seal(compress(packed))}`;
}

/** Takes a link from any host, or its fragment, with whatever mail or chat put around it. */
export function decodeLink(text: string): Session {
  return admitSession(readContent(text));
}

function readContent(text: string): unknown {
  try {
    return unpack(decompress(unseal(text)));
  } catch (error) {
    throw error instanceof UnreadableSession ? error : damaged();
  }
}
