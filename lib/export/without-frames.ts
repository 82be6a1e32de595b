import { failureOf } from "@/lib/models/failure";
import type { Session } from "@/lib/session/types";
import { withAssembledBody } from "@/lib/wire/rewritten-body";

/** A turn that failed keeps its frames, since they are the evidence and assembling would hide how it ended. */
export function withoutFrames(session: Session): Session {
  const turns = session.turns.map((turn) => {
    if (turn.kind === "result" && turn.mcp) return { ...turn, mcp: { ...turn.mcp, messages: [] } };
    const isStream = turn.kind === "model" && (turn.exchange.response?.frameTimes.length ?? 0) > 1;
    return isStream && !failureOf(turn) ? withAssembledBody(turn) : turn;
  });
  return { ...session, turns };
}
