import { strFromU8, strToU8 } from "fflate";
import { admitSession, UnreadableSession } from "../admit";
import type { Session } from "../types";
import { compress, decompress } from "./compression";
import { seal, unseal } from "./envelope";
import { damaged } from "./refusals";

export function encodeLink(session: Session, address: string): string {
  const [page] = address.split("#");
  return `${page}#s=${seal(compress([strToU8(JSON.stringify(session))]))}`;
}

/** Takes a link from any host, or its fragment, with whatever mail or chat put around it. */
export function decodeLink(text: string): Session {
  return admitSession(readContent(unseal(text)));
}

function readContent(bytes: Uint8Array): unknown {
  try {
    return JSON.parse(strFromU8(decompress(bytes)));
  } catch (error) {
    throw error instanceof UnreadableSession ? error : damaged();
  }
}
