import { encodeLink } from "@/lib/session/link/link";
import { runTurns } from "@/lib/session/repeats";
import { isKeyLike } from "@/lib/session/secrets";
import { branchTo } from "@/lib/session/tree";
import type { Session } from "@/lib/session/types";
import { sharedTurns, visibleBranch } from "./branch";
import { findSuspects, redact, type Suspect } from "./redact";
import { withoutRepeats } from "./repeats";
import { withoutFrames } from "./without-frames";

export interface ShareOptions {
  allBranches: boolean;
  rawFrames: boolean;
  redactSuspects: boolean;
  omitsRepeats?: boolean;
  /** The turn that it opens on. */
  opensOn?: number;
  /** The keys in use. They are masked whatever the user chooses, even where they were pasted into a message. */
  keys: string[];
}

export interface SharedLink {
  link: string;
  suspects: Suspect[];
  /** A key in use was in the text, and has been masked. */
  heldKey: boolean;
  counts: { turns: number; frames: number; notes: number; pastes: number; runs: number; turnsForTests: number };
}

function prepare(
  session: Session,
  options: ShareOptions,
): { shared: Session } & Pick<SharedLink, "suspects" | "heldKey"> {
  const { opensOn } = options;
  const wanted = options.omitsRepeats ? withoutRepeats(session) : session;
  const pointed = opensOn === undefined ? wanted : { ...wanted, opensOn };
  const whole = options.allBranches ? pointed : visibleBranch(pointed);
  const chosen = redact(whole, options.keys.filter(isKeyLike));
  const suspects = findSuspects(chosen);
  const redacted = options.redactSuspects
    ? redact(
        chosen,
        suspects.map(({ value }) => value),
      )
    : chosen;
  return { shared: options.rawFrames ? redacted : withoutFrames(redacted), suspects, heldKey: chosen !== whole };
}

export function shareLink(session: Session, options: ShareOptions, address: string): SharedLink {
  const { shared, ...findings } = prepare(session, options);
  let frames = 0;
  for (const turn of [...shared.turns, ...runTurns(shared).map(({ turn }) => turn)]) {
    const response = turn.kind === "model" ? turn.exchange.response : undefined;
    if (response && !response.framesRemoved) frames += response.frameTimes.length;
  }
  return {
    link: encodeLink(shared, address),
    ...findings,
    counts: {
      turns: shared.turns.length,
      frames,
      notes: shared.notes?.length ?? 0,
      runs: shared.runs?.length ?? 0,
      turnsForTests: sharedTurns(shared).length - branchTo(shared.turns, shared.head).length,
      pastes: shared.pastes?.length ?? 0,
    },
  };
}

export function shareFile(session: Session, options: ShareOptions): string {
  return JSON.stringify(prepare(session, options).shared);
}
