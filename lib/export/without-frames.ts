import { turnFindings } from "@/lib/loop/problems";
import { failureOf } from "@/lib/models/failure";
import { withRunsRewritten } from "@/lib/session/repeats";
import type { ModelTurn, Session } from "@/lib/session/types";
import { withAssembledBody } from "@/lib/wire/rewritten-body";

export function withoutFrames(session: Session): Session {
  const turns = session.turns.map((turn) => {
    if (turn.kind === "result" && turn.mcp) return { ...turn, mcp: { ...turn.mcp, messages: [] } };
    return turn.kind === "model" ? assembled(turn) : turn;
  });
  return { ...withRunsRewritten(session, (turn) => assembledRun(session.texts, turn)), turns };
}

/** A turn that failed keeps its frames, since they are the evidence and assembling would hide how it ended. */
function assembled(turn: ModelTurn): ModelTurn {
  const isStream = (turn.exchange.response?.frameTimes.length ?? 0) > 1;
  return isStream && !failureOf(turn) ? withAssembledBody(turn) : turn;
}

/** A run keeps its frames if a finding is about them, so that whoever opens the repeat counts the same. */
function assembledRun(texts: string[], turn: ModelTurn): ModelTurn {
  const rulesOf = (run: ModelTurn): string => String(turnFindings(texts, run).map(({ rule }) => rule));
  const short = assembled(turn);
  return rulesOf(short) === rulesOf(turn) ? short : turn;
}
