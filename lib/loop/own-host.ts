import type { Session } from "@/lib/session/types";
import type { LoopHost } from "./runner";

export type Surroundings = Pick<LoopHost, "runner" | "signal" | "access" | "confirm">;

/** A host with a session of its own, so that what happens on it touches nothing else. */
export function ownHost(initial: Session, { runner, signal, access, confirm }: Surroundings): LoopHost {
  let session = initial;
  return {
    // Nobody watches these turns arrive, so the simulated model need not take its time.
    runner: { ...runner, send: (outgoing, body, options) => runner.send(outgoing, body, { ...options, paced: false }) },
    signal,
    access,
    confirm,
    session: () => session,
    update(change) {
      session = change(session);
    },
  };
}
